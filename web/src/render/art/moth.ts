// The three moths, head up, and their nest. They differ in outline as well as colour. All draw in a box from -1 to 1.

import { MothKind } from '../../../../shared/protocol/protocol.ts';
import { INK, mix } from '../palette.ts';
import type { Brush } from './stamp.ts';
import { edged, fill, line, mirrored, oval, radial } from './strokes.ts';

/** By `MothKind`. */
export const MOTH_COLOURS = ['#cdb8f0', '#a5e6ff', '#e0784e'] as const;

function flutterWing(brush: Brush): void {
  edged(brush, '#9882c8', INK, 0.07, 'M.04 0C.5-.06 .78 .3 .56 .58C.32 .78 .06 .44 .04 0Z');
  edged(brush, '#d9c8f6', INK, 0.07, 'M.04-.12C.24-.7 .9-.78 .92-.36C.92 .04 .4 .16 .04 .04Z');
  oval(brush, '#7a62b0', 0.58, -0.3, 0.14, 0.12);
  oval(brush, '#f6eeff', 0.6, -0.32, 0.05);
  oval(brush, '#d9c8f6', 0.42, 0.38, 0.08);
}

function frostWing(brush: Brush): void {
  edged(brush, '#5fa8e0', INK, 0.06, 'M.04 0L.58 .14L.6 .42L.4 .5L.42 .94L.12 .46Z');
  edged(brush, '#c8f2ff', INK, 0.06, 'M.04-.14L.42-.58L.95-.72L.8-.34L.86-.16L.58 .08L.04 .06Z');
  fill(brush, '#86cdf2', 'M.04-.04L.8-.34L.86-.16L.58 .08L.04 .06Z');
  line(brush, '#fff', 0.03, 'M.1-.08L.8-.6M.42-.32L.44-.5M.42-.32L.64-.3M.12 .1L.42 .4');
}

function emperorWing(brush: Brush): void {
  edged(
    brush,
    '#8a3558',
    INK,
    0.05,
    'M.04 0C.56-.08 .86 .2 .72 .48Q.66 .7 .46 .68Q.3 .82 .18 .62Q.04 .4 .04 0Z',
  );
  const wing = 'M.04-.16C.26-.6 .7-.8 .94-.62Q1-.44 .88-.3Q.9-.08 .72 0Q.46 .18 .04 .06Z';
  edged(brush, radial(brush, 0, 0, 1.05, '#7c2c4c', '#d9603f', '#ffb35c'), INK, 0.05, wing);
  line(brush, '#ffe2a0', 0.035, 'M.86-.58Q.8-.2 .62-.04M.64 .42Q.5 .6 .26 .58');
  for (const [x, y, size] of [
    [0.52, -0.3, 0.17],
    [0.42, 0.32, 0.12],
  ] as const) {
    oval(brush, '#ffe2a0', x, y, size);
    oval(brush, INK, x, y, size * 0.7);
    oval(brush, '#7fe6ff', x - 0.02, y - 0.02, size * 0.28);
  }
}

const WINGS = [flutterWing, frostWing, emperorWing] as const;

export function paintWings(brush: Brush, kind: MothKind): void {
  mirrored(brush, () => WINGS[kind](brush));
}

export function paintThorax(brush: Brush, kind: MothKind, angry: boolean): void {
  const girth = kind === MothKind.Emperor ? 0.16 : 0.13;
  const fur = mix(MOTH_COLOURS[kind], '#ffffff', 0.6);
  mirrored(brush, () => {
    line(brush, fur, 0.03, 'M.04-.42Q.08-.7 .26-.8');
    oval(brush, fur, 0.19, -0.73, 0.11, 0.04, -0.7);
  });
  oval(brush, INK, 0, 0.14, girth + 0.03, 0.42);
  oval(brush, mix(MOTH_COLOURS[kind], INK, 0.55), 0, 0.14, girth, 0.39);
  line(brush, fur, 0.025, 'M-.1 .14Q0 .2 .1 .14M-.08 .3Q0 .36 .08 .3');
  oval(brush, fur, 0, -0.14, girth + 0.06, 0.15);
  oval(brush, INK, 0, -0.34, 0.16, 0.145);
  mirrored(brush, () =>
    oval(brush, angry ? '#ff4d5e' : '#ffe9b8', 0.075, -0.36, 0.055, angry ? 0.035 : 0.05, -0.6),
  );
}

/** A silk cocoon in a ring of twigs. */
export function paintNest(brush: Brush, kind: MothKind, awake: boolean): void {
  const colour = MOTH_COLOURS[kind];
  const silk = awake ? mix(colour, '#e8e0f0', 0.55) : mix(colour, '#3c3a60', 0.75);
  oval(brush, '#00000055', 0, 0.56, 0.9, 0.36);
  oval(brush, '#2c2038', 0, 0.42, 0.8, 0.36);
  const cocoon = 'M0-.82C.44-.74 .66 0 .56 .36C.46 .7-.46 .7-.56 .36C-.66 0-.44-.74 0-.82Z';
  edged(brush, radial(brush, -0.15, -0.3, 1.1, silk, mix(silk, INK, 0.55)), INK, 0.07, cocoon);
  line(
    brush,
    mix(silk, '#ffffff', 0.25),
    0.03,
    'M-.3-.58Q.1-.4 .42-.42M.26-.64Q-.1-.34-.48-.28M-.56 .04Q-.4 .3-.1 .5M.54-.06Q.46 .26 .16 .5',
  );
  line(brush, '#6b4c52', 0.08, 'M-.84 .34Q-.4 .8 .3 .68M.86 .32Q.5 .78-.2 .72M-.7 .56L-.9 .5M.66 .6L.88 .6');
  line(brush, '#94706a', 0.04, 'M-.74 .36Q0 .84 .76 .38');
  oval(brush, awake ? '#1a0f24' : mix(silk, INK, 0.5), 0, 0.04, 0.31, 0.27);
  mirrored(brush, () => {
    if (awake) oval(brush, '#ff4d5e', 0.13, 0.04, 0.085, 0.05, -0.55);
    else line(brush, INK, 0.04, 'M.06 .04Q.13 .11 .2 .04');
  });
}
