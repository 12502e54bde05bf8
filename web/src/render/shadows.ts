// The shadows that hedges throw. Positions are in cells.

import { type Grid, hedge } from '../../../shared/motion/motion.ts';
import type { Point } from '../play/steps.ts';

type Outline = Pick<CanvasPath, 'moveTo' | 'lineTo'>;

/**
 * Outlines what is hidden from a light, relative to the light. Each shadow starts at a hedge's far
 * face, so the hedge itself stays lit. All wind the same way, so they fill as one shape.
 */
export function outlineShadows(outline: Outline, grid: Grid, light: Point, radius: number): void {
  const cast = (ax: number, ay: number, bx: number, by: number) => {
    const away = (x: number, y: number) => {
      const stretch = (radius * 4) / Math.hypot(x, y);
      outline.lineTo(x * stretch, y * stretch);
    };
    outline.moveTo(ax, ay);
    outline.lineTo(bx, by);
    away(bx, by);
    away(ax, ay);
  };
  for (let row = Math.floor(light.y - radius); row < light.y + radius; row++) {
    for (let col = Math.floor(light.x - radius); col < light.x + radius; col++) {
      if (!hedge(grid, col, row)) continue;
      const [left, top] = [col - light.x, row - light.y];
      const [right, bottom] = [left + 1, top + 1];
      if (top < 0 && !hedge(grid, col, row - 1)) cast(left, top, right, top);
      if (right > 0 && !hedge(grid, col + 1, row)) cast(right, top, right, bottom);
      if (bottom > 0 && !hedge(grid, col, row + 1)) cast(right, bottom, left, bottom);
      if (left < 0 && !hedge(grid, col - 1, row)) cast(left, bottom, left, top);
    }
  }
}
