// A paper lantern, in three parts that move apart: body, face and pendant. All draw in a box from -1 to 1.

import { INK, mix } from '../palette.ts';
import { LOOKS } from './looks.ts';
import type { Brush } from './stamp.ts';
import { edged, faded, fill, line, mirrored, oval, placed, radial, slab } from './strokes.ts';

export type Mood = 'calm' | 'blink' | 'happy' | 'hurt' | 'fierce' | 'worried';

/** Where the pendant hangs from. */
export const FOOT = 0.62;

export function paintBody(brush: Brush, colour: string, look: number, marking: string): void {
  const { paper, behind, pattern, hat } = LOOKS[look] ?? LOOKS[0];
  const deep = mix(colour, '#5a2050', 0.38);
  behind?.(brush, colour);
  slab(brush, INK, -0.22, 0.44, 0.44, 0.19, 0.07);
  const glow = radial(
    brush,
    0,
    0.06,
    0.64,
    '#fffdf2',
    mix(colour, '#fffdf2', 0.72),
    colour,
    mix(colour, deep, 0.5),
  );
  edged(brush, glow, deep, 0.05, paper);
  brush.save();
  brush.clip(new Path2D(paper));
  pattern(brush, deep);
  fill(brush, faded(mix(colour, '#3a1650', 0.66), 0.8), marking);
  line(brush, '#ffffff99', 0.05, 'M-.41-.12Q-.37-.29-.24-.37');
  brush.restore();
  hat(brush, colour);
}

/** The paper alone, in white, for the flash of a hit. */
export function paintFlash(brush: Brush, look: number): void {
  edged(brush, '#fff', '#fff', 0.08, (LOOKS[look] ?? LOOKS[0]).paper);
}

/** The ice on a chilled lantern. */
export function paintIce(brush: Brush): void {
  const block =
    'M-.36-.56L.2-.62L.58-.3L.62 .3L.46 .5L.38 .74L.28 .54H.08L0 .72L-.1 .54H-.3L-.4 .7L-.46 .48L-.62 .26L-.6-.26Z';
  fill(brush, '#8fdcff70', block);
  line(brush, '#e4faff', 0.04, `${block}M-.46-.14L-.24-.42M.48 .14L.32 .36`);
}

function paintEye(brush: Brush): void {
  oval(brush, INK, 0.18, 0, 0.072, 0.108);
  oval(brush, '#fff', 0.165, -0.045, 0.026);
}

const EYES: Record<Mood, (brush: Brush) => void> = {
  calm: paintEye,
  blink: (brush) => line(brush, INK, 0.05, 'M.11 .02Q.18 .06 .25 .02'),
  happy: (brush) => line(brush, INK, 0.06, 'M.1 .03Q.18-.12 .26 .03'),
  hurt: (brush) => line(brush, INK, 0.06, 'M.26-.08L.11 0L.26 .07'),
  fierce(brush) {
    oval(brush, INK, 0.18, 0.02, 0.07, 0.08);
    line(brush, INK, 0.055, 'M.08-.06L.28-.14');
  },
  worried(brush) {
    paintEye(brush);
    line(brush, INK, 0.035, 'M.12-.2L.27-.14');
  },
};

export function paintFace(brush: Brush, mood: Mood): void {
  mirrored(brush, () => {
    oval(brush, '#ff6f8a55', 0.3, 0.15, 0.08, 0.05);
    EYES[mood](brush);
  });
  if (mood === 'happy') fill(brush, INK, 'M-.1 .13H.1Q.09 .28 0 .28Q-.09 .28-.1 .13Z');
  else if (mood === 'hurt') oval(brush, INK, 0, 0.21, 0.06, 0.075);
  else if (mood === 'worried') line(brush, INK, 0.035, 'M-.06 .22Q0 .15 .06 .22');
  else line(brush, INK, 0.035, 'M-.06 .16Q0 .23 .06 .16');
}

/** The player's shape, on a thread from the origin. */
export function paintPendant(brush: Brush, colour: string, shape: string): void {
  line(brush, INK, 0.04, 'M0 0V.12');
  placed(brush, 0, 0.22, 0.175, () => edged(brush, colour, INK, 0.5, shape));
}

export function paintCrown(brush: Brush): void {
  edged(brush, '#ffd24d', INK, 0.26, 'M-.7 .55L-.84-.4L-.38 0L0-.62L.38 0L.84-.4L.7 .55Z');
  fill(brush, '#f09a26', 'M-.74 .28H.74L.7 .55H-.7Z');
  oval(brush, '#ff5d8a', 0, 0.08, 0.13);
}
