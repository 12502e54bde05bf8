// The art of hiding and of greed. All draw in a box from -1 to 1.

import { GOLD, INK, mix } from '../palette.ts';
import { LOOKS } from './looks.ts';
import type { Brush } from './stamp.ts';
import { edged, line, mirrored, oval, slab } from './strokes.ts';

/** Slats over a lantern's paper, with a slit for the eyes. They are `share` of the way closed. */
export function paintShutters(brush: Brush, colour: string, look: number, share: number): void {
  const { paper } = LOOKS[look] ?? LOOKS[0];
  const slat = mix(colour, '#171230', 0.8);
  brush.save();
  brush.clip(new Path2D(paper));
  for (const top of [-0.53, -0.33, 0.17, 0.37]) slab(brush, slat, -0.7, top, 1.4, 0.175 * share, 0);
  mirrored(brush, () => slab(brush, slat, 0.7 - 0.37 * share, -0.16, 0.4, 0.34, 0.06));
  brush.restore();
}

/** A broken outline, for a lantern that not everybody sees. */
export function paintGhost(brush: Brush, colour: string, look: number): void {
  brush.scale(1.14, 1.14);
  brush.setLineDash([0.1, 0.13]);
  line(brush, colour, 0.045, (LOOKS[look] ?? LOOKS[0]).paper);
}

export function paintShutEye(brush: Brush, colour: string): void {
  const eye = 'M-.75-.2Q0 .55 .75-.2M0 .2V.55M-.45 .08L-.64 .38M.45 .08L.64 .38';
  line(brush, INK, 0.42, eye);
  line(brush, colour, 0.18, eye);
}

export function paintOpenEye(brush: Brush, colour: string): void {
  const lashes = 'M0-.5V-.8M-.45-.36L-.62-.62M.45-.36L.62-.62';
  line(brush, INK, 0.36, lashes);
  line(brush, colour, 0.15, lashes);
  edged(brush, '#ffffff', INK, 0.22, 'M-.85 .15Q0-.8 .85 .15Q0 1.05-.85 .15Z');
  oval(brush, colour, 0, 0.14, 0.38);
  oval(brush, INK, 0, 0.14, 0.2);
}

/** One chevron for each step of greed. */
export function paintGreed(brush: Brush, step: number): void {
  const chevrons = step === 1 ? 'M-.5 .25L0-.25L.5 .25' : 'M-.5-.05L0-.55L.5-.05M-.5 .55L0 .05L.5 .55';
  line(brush, INK, 0.62, chevrons);
  line(brush, GOLD, 0.28, chevrons);
}
