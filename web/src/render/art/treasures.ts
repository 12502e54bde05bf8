// Sparks, charms and the beacon. All draw in a box from -1 to 1.

import { Charm } from '../../../../shared/protocol/protocol.ts';
import { charmColour, GOLD, INK, mix } from '../palette.ts';
import type { Brush } from './stamp.ts';
import { edged, fill, line, oval, placed, radial } from './strokes.ts';

export const TWINKLE = 'M0-1Q.14-.14 1 0Q.14 .14 0 1Q-.14 .14-1 0Q-.14-.14 0-1Z';
const FLAME =
  'M.04-.95C.2-.5 .7-.26 .68 .26C.66 1.08-.68 1.08-.68 .26Q-.68-.08-.42-.36Q-.36-.12-.2-.08Q-.3-.6 .04-.95Z';
export const BOLT = 'M.24-.95L-.56 .14H-.06L-.26 .95L.56-.2H.06Z';
const STAR = 'M0-.86L.27-.3L.86-.22L.43 .21L.54 .8L0 .52L-.54 .8L-.43 .21L-.86-.22L-.27-.3Z';

export function paintSpark(brush: Brush, golden: boolean): void {
  if (golden) edged(brush, radial(brush, 0, 0, 0.9, '#fffbe6', '#ffdf70', GOLD), '#f08c1e', 0.2, STAR);
  else fill(brush, radial(brush, 0, 0, 1, '#ffffff', '#ffe9a8', '#ffc65c'), TWINKLE);
}

export function paintFire(brush: Brush): void {
  fill(brush, radial(brush, 0, 0.5, 1.3, '#ffc44d', '#ff8a3d', '#f2452e'), FLAME);
  oval(brush, '#ffe9a0', 0, 0.42, 0.28, 0.36);
}

const SIGNS: Readonly<Partial<Record<Charm, (brush: Brush, colour: string) => void>>> = {
  [Charm.Mend]: (brush, colour) => line(brush, colour, 0.52, 'M0-.62V.62M-.62 0H.62'),
  [Charm.Shield]: (brush, colour) => {
    fill(brush, colour, 'M0-.9Q.4-.62 .78-.62Q.86 .5 0 .95Q-.86 .5-.78-.62Q-.4-.62 0-.9Z');
    fill(brush, '#ffffffaa', 'M0-.9Q-.4-.62-.78-.62Q-.86 .5 0 .95Z');
  },
  [Charm.Magnet]: (brush, colour) => {
    fill(brush, colour, 'M-.8-.8V.1A.8.8 0 0 0 .8 .1V-.8H.3V.1A.3.3 0 0 1-.3 .1V-.8Z');
    fill(brush, '#fff', 'M-.8-.8H-.3V-.38H-.8ZM.3-.8H.8V-.38H.3Z');
  },
  [Charm.Ember]: paintFire,
  [Charm.Frost]: (brush, colour) => {
    for (let arm = 0; arm < 6; arm++) {
      line(brush, colour, 0.16, 'M0 0V-.88M-.24-.7L0-.48L.24-.7');
      brush.rotate(Math.PI / 3);
    }
  },
};

/** The charm's sign alone, which is a twinkle if it has none. The lanterns under its effect wear it too. */
export function paintSign(brush: Brush, charm: Charm): void {
  const paint = SIGNS[charm];
  if (paint) paint(brush, charmColour(charm));
  else fill(brush, charmColour(charm), TWINKLE);
}

export function paintCharm(brush: Brush, charm: Charm): void {
  const colour = charmColour(charm);
  oval(brush, colour, 0, 0, 0.96);
  oval(brush, radial(brush, 0, 0, 0.9, INK, INK, mix(colour, INK, 0.55)), 0, 0, 0.85);
  placed(brush, 0, 0, 0.6, () => paintSign(brush, charm));
}

export function paintCrystal(brush: Brush): void {
  edged(brush, '#b5f2ff', '#e9fdff', 0.05, 'M0-.95L.46-.1L0 .95L-.46-.1Z');
  fill(brush, '#ffffff', 'M0-.95L.12 .04L-.46-.1Z');
  fill(brush, '#dcf9ff', 'M0-.95L.46-.1L.12 .04Z');
  fill(brush, '#62cdf2', 'M.46-.1L0 .95L.12 .04Z');
}

export function paintPlinth(brush: Brush): void {
  oval(brush, '#0a142866', 0, 0.36, 0.96, 0.5);
  oval(brush, '#2c5478', 0, 0.24, 0.8, 0.44);
  oval(brush, '#5c9cc0', 0, 0.08, 0.8, 0.44);
  oval(brush, '#2f6890', 0, 0.04, 0.56, 0.29);
  oval(brush, radial(brush, 0, 0.06, 0.5, '#ffffff', '#7fe6ff'), 0, 0.06, 0.46, 0.22);
}
