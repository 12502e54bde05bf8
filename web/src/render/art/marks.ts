// The plain stamps that effects are made of. Each is one unit across, so a scale is a size.

import { type Brush, boxed, type Stamp, variants } from './stamp.ts';
import { faded, fill, line, oval, radial } from './strokes.ts';
import { paintFire, TWINKLE } from './treasures.ts';

/** A disc whose opacity, from the centre to the rim, goes through `profile`. */
function soft(colour: string, pixels: number, profile: number[]): Stamp {
  const stops = profile.map((alpha) => faded(colour, alpha));
  return { ...boxed(1, (brush) => oval(brush, radial(brush, 0, 0, 1, ...stops), 0, 0, 1)), pixels };
}

function fadeIn(brush: Brush, colour: string, reach: number): CanvasGradient {
  const ink = brush.createLinearGradient(-reach, 0, reach, 0);
  ink.addColorStop(0, faded(colour, 0));
  ink.addColorStop(1, colour);
  return ink;
}

export const glow = variants((colour: string) => ({
  ...soft(colour, 160, [1, 0.68, 0.42, 0.23, 0.1, 0.03, 0]),
  soft: true,
}));
/** Wider than a glow: what a light throws on the ground. */
export const pool = variants((colour: string) =>
  soft(colour, 64, [1, 0.88, 0.64, 0.4, 0.21, 0.09, 0.025, 0]),
);
/** A pool with a rim, for a light whose reach is a rule. The rim is at BEAM_EDGE of its radius. */
export const beam = variants((colour: string) =>
  soft(colour, 64, [1, 0.95, 0.84, 0.7, 0.56, 0.44, 0.35, 0.29, 0.24, 0.05, 0]),
);
export const BEAM_EDGE = 0.85;
export const swell = variants((colour: string) => soft(colour, 64, [0, 0, 0, 0.04, 0.15, 0.45, 1, 0.45, 0]));
export const shock = variants((colour: string) =>
  soft(colour, 256, [...Array<number>(14).fill(0), 0.03, 0.07, 0.13, 0.22, 0.4, 1, 0]),
);
export const bubble = variants((colour: string) =>
  soft(colour, 160, [...Array<number>(8).fill(0.06), 0.1, 0.16, 0.26, 0.45, 0.95, 0]),
);
export const disc = variants((colour: string) => soft(colour, 128, [...Array<number>(32).fill(1), 0]));
export const dot = variants((colour: string) => ({
  ...boxed(1, (brush) => oval(brush, colour, 0, 0, 0.94)),
  pixels: 24,
}));
export const twinkle = variants((colour: string) => ({
  ...boxed(1, (brush) => fill(brush, colour, TWINKLE)),
  pixels: 40,
}));
export const FLAME: Stamp = { ...boxed(1, paintFire), pixels: 48 };

export const leaf = variants((colour: string) => ({
  ...boxed(1, (brush) => fill(brush, colour, 'M-1 0Q0-.9 1 0Q0 .9-1 0Z')),
  pixels: 24,
}));

/** A bar to stretch, which fills half of its height. */
export const bar = variants((colour: string) => ({
  ...boxed(1, (brush) => fill(brush, colour, 'M-1-.5H1V.5H-1Z')),
  pixels: 8,
}));

/** A hair-thin streak. Like `hoop`, it is drawn for the screen's scale, as a shrunken texture would break up. */
export const thread = variants(
  (colour: string): Stamp => ({
    width: 1,
    height: 0.1,
    paint: (brush) => line(brush, fadeIn(brush, colour, 0.5), 0.035, 'M-.46 0H.46'),
  }),
);

/** A ring that lies flat on the ground. */
export const hoop = variants(
  (colour: string): Stamp => ({
    width: 1,
    height: 0.44,
    paint: (brush) => line(brush, colour, 0.03, 'M.47 0A.47 .19 0 1 1-.47 0A.47 .19 0 1 1 .47 0'),
  }),
);

/** A comet's tail, with the head to the east. */
export const streak = variants((colour: string) => ({
  ...boxed(1, (brush) => fill(brush, fadeIn(brush, colour, 1), 'M-1-.15L.86-.8Q1.1 0 .86 .8L-1 .15Z')),
  pixels: 48,
}));
