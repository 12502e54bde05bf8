import type { Point } from '../play/steps.ts';
import { bar } from './art/marks.ts';
import type { Stamp } from './art/stamp.ts';
import { slab } from './art/strokes.ts';
import { INK } from './palette.ts';
import type { Stage } from './stage.ts';

const WIDTH = 34;

const TRACK: Stamp = {
  width: WIDTH + 4,
  height: 8,
  paint(brush) {
    slab(brush, INK, -WIDTH / 2 - 2, -3.5, WIDTH + 4, 7, 3.5);
    slab(brush, '#4a4468', -WIDTH / 2, -1.5, WIDTH, 3, 1.5);
  },
};

/** A small bar of health on the overlay. */
export function drawMeter({ overlay }: Stage, { x, y }: Point, share: number, colour: string): void {
  overlay.pin(TRACK, x, y);
  overlay.put(bar(colour), x - (WIDTH * (1 - share)) / 2, y, WIDTH * share, 1, 0, 7);
}
