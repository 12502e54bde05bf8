// The looks that a profile unlocks, in the order of the palette's LOOK_NAMES. Each keeps the player's
// colour and the same bulk, so that none is an advantage.

import { INK, mix } from '../palette.ts';
import type { Brush } from './stamp.ts';
import { edged, faded, fill, line, mirrored, oval, slab } from './strokes.ts';

type Layer = (brush: Brush, colour: string) => void;

interface Look {
  /** The outline of the paper, as SVG path data. */
  paper: string;
  behind?: Layer;
  /** Clipped to the paper. */
  pattern: Layer;
  hat: Layer;
}

const WOOD = '#4a3560';
const ROUND = 'M0-.5C.72-.52 .72 .54 0 .52C-.72 .54-.72-.52 0-.5Z';
const BARREL = 'M-.26-.5H.26C.6-.42 .6 .44 .26 .52H-.26C-.6 .44-.6-.42-.26-.5Z';
const GOURD = 'M0-.42C.32-.6 .6-.34 .6 .02C.6 .4 .3 .6 0 .5C-.3 .6-.6 .4-.6 .02C-.6-.34-.32-.6 0-.42Z';
const BOX = 'M-.4-.46H.4Q.52 0 .46 .42Q.45 .52 .34 .52H-.34Q-.45 .52-.46 .42Q-.52 0-.4-.46Z';

const ribs: Layer = (brush, colour) =>
  mirrored(brush, () =>
    line(brush, faded(colour, 0.35), 0.022, 'M.06-.52Q.36 0 .06 .54M.14-.52Q.66 0 .14 .54'),
  );

const hoops: Layer = (brush, colour) => {
  for (let y = -0.4; y < 0.5; y += 0.16) line(brush, faded(colour, 0.28), 0.022, `M-.6 ${y}q.6 .12 1.2 0`);
};

const cap: Layer = (brush) => {
  slab(brush, INK, -0.28, -0.62, 0.56, 0.2, 0.08);
  slab(brush, WOOD, -0.23, -0.585, 0.46, 0.07, 0.035);
};

const handle: Layer = (brush, colour) => {
  line(brush, INK, 0.1, 'M-.16-.6C-.18-.9 .18-.9 .16-.6');
  line(brush, '#8a72a8', 0.035, 'M-.16-.6C-.18-.9 .18-.9 .16-.6');
  cap(brush, colour);
};

const paper: Look = { paper: ROUND, pattern: ribs, hat: handle };

const festival: Look = {
  paper: BARREL,
  pattern(brush, colour) {
    hoops(brush, colour);
    fill(brush, '#e2394f', 'M-.6-.6H.6V-.36Q0-.24-.6-.36ZM-.6 .34Q0 .46 .6 .34V.6H-.6Z');
  },
  hat(brush, colour) {
    cap(brush, colour);
    mirrored(brush, () => edged(brush, '#ff5468', INK, 0.06, 'M0-.68C.2-.98 .46-.84 .34-.66Q.22-.58 0-.68Z'));
    oval(brush, '#ffd24d', 0, -0.68, 0.07);
  },
};

const sprout: Look = {
  paper: ROUND,
  pattern: ribs,
  hat(brush) {
    edged(
      brush,
      '#4fb56c',
      INK,
      0.06,
      'M0-.58Q.32-.58 .4-.32L.2-.38L.12-.27L0-.38L-.12-.27L-.2-.38L-.4-.32Q-.32-.58 0-.58Z',
    );
    edged(
      brush,
      '#8be07f',
      INK,
      0.06,
      'M0-.58Q-.02-.96 .4-.92Q.36-.64 0-.58ZM0-.58Q-.04-.86-.32-.82Q-.28-.6 0-.58Z',
    );
  },
};

const kitten: Look = {
  paper: ROUND,
  behind: (brush, colour) =>
    mirrored(brush, () => {
      edged(brush, colour, mix(colour, INK, 0.5), 0.06, 'M.14-.46L.46-.76Q.56-.5 .48-.2Z');
      fill(brush, '#ff9db8', 'M.28-.44L.43-.6Q.47-.46 .44-.3Z');
    }),
  pattern: (brush, colour) =>
    line(brush, faded(colour, 0.7), 0.055, 'M0-.5V-.28M-.13-.5L-.11-.33M.13-.5L.11-.33'),
  hat: (brush) => mirrored(brush, () => line(brush, '#fff7e8', 0.025, 'M.42 .1L.68 .04M.42 .18L.67 .22')),
};

const pumpkin: Look = {
  paper: GOURD,
  pattern: (brush, colour) =>
    mirrored(brush, () =>
      line(brush, faded(colour, 0.5), 0.04, 'M.03-.44Q.26 0 .05 .54M.16-.5Q.68 0 .2 .54'),
    ),
  hat(brush) {
    line(brush, '#8be07f', 0.035, 'M.05-.52C.3-.8 .5-.6 .36-.58C.26-.6 .4-.82 .52-.72');
    edged(brush, '#4f9a58', INK, 0.06, 'M-.11-.42Q-.04-.6-.16-.74L.02-.8Q.12-.62 .11-.42Z');
  },
};

const toadstool: Look = {
  paper: BARREL,
  pattern: ribs,
  hat(brush) {
    edged(brush, '#ee4f5e', INK, 0.07, 'M-.64-.34C-.56-1.04 .56-1.04 .64-.34Q0-.2-.64-.34Z');
    oval(brush, '#fff3dc', -0.32, -0.52, 0.1, 0.08, -0.6);
    oval(brush, '#fff3dc', 0.04, -0.68, 0.12, 0.08);
    oval(brush, '#fff3dc', 0.36, -0.48, 0.08, 0.065, 0.6);
  },
};

const pagoda: Look = {
  paper: BOX,
  pattern: (brush, colour) =>
    line(brush, faded(colour, 0.55), 0.03, 'M-.36-.5V.6M.36-.5V.6M-.6 .38H.6M-.6-.26H.6'),
  hat(brush) {
    edged(
      brush,
      '#3f8f9a',
      INK,
      0.07,
      'M0-.8Q.26-.48 .66-.54Q.58-.34 .36-.36H-.36Q-.58-.34-.66-.54Q-.26-.48 0-.8Z',
    );
    line(brush, '#ffd24d', 0.035, 'M-.56-.46Q-.48-.39-.36-.4H.36Q.48-.39 .56-.46');
    oval(brush, '#ffd24d', 0, -0.84, 0.07);
  },
};

const wizard: Look = {
  paper: ROUND,
  pattern: hoops,
  hat(brush) {
    edged(brush, '#6a55d8', INK, 0.07, 'M-.32-.44Q-.2-.9 .1-.95Q.34-.96 .46-.76Q.28-.82 .2-.76L.32-.44Z');
    edged(brush, '#7d68ec', INK, 0.07, 'M-.62-.34Q0-.66 .62-.4Q0-.2-.62-.34Z');
    fill(brush, '#ffd24d', 'M-.02-.8l.035 .08l.08 .035l-.08 .035l-.035 .08l-.035-.08l-.08-.035l.08-.035Z');
  },
};

export const LOOKS = [paper, festival, sprout, kitten, pumpkin, toadstool, pagoda, wizard] as const;
