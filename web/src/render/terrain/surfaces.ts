// Terrain that is painted into the ground. Each has a texture of its own, so that it is known without its colour:
// water is dark with waves and a bright shore, ice is pale with slanting streaks, and tall grass is upright blades.

import { type Grid, SCENERY, Terrain, terrainOf } from '../../../../shared/motion/motion.ts';
import type { Plot } from '../art/paving.ts';
import type { Brush } from '../art/stamp.ts';
import { fill, line, oval, pick, scatter } from '../art/strokes.ts';
import { mix } from '../palette.ts';
import { Patch } from './patches.ts';
import type { Look } from './themes.ts';

/** A wave, from its western end. */
export const WAVE = 'q.07 .09 .14 0q.07 .09 .14 0q.07 .09 .14 0';

function paintWater(brush: Brush, patch: Patch, { water }: Look): void {
  patch.fill(brush, water.bank, -0.05);
  patch.fill(brush, '#d6f2ff', 0.02);
  patch.fill(brush, water.shallows, 0.075);
  patch.fill(brush, mix(water.shallows, water.deep, 0.5), 0.17);
  patch.fill(brush, water.deep, 0.29);
  for (const [col, row] of patch.cells) {
    const luck = (salt: number) => scatter(col, row, salt);
    const [x, y] = [col + 0.17 + luck(1) * 0.24, row + 0.62 + luck(2) * 0.12];
    if (luck(3) > 0.16) line(brush, '#a8dcff99', 0.035, `M${x} ${y}${WAVE}`);
    else {
      oval(brush, '#10204466', x + 0.22, y - 0.04, 0.19, 0.13);
      fill(brush, water.afloat, `M${x + 0.2} ${y - 0.08}l.17-.06a.19 .13 0 1 0 .01 .1z`);
    }
  }
}

function paintIce(brush: Brush, patch: Patch, { ice }: Look): void {
  patch.fill(brush, '#4a6a9866', -0.02, 0.04);
  patch.fill(brush, ice.rim, 0);
  patch.fill(brush, ice.sheet, 0.06);
  patch.fill(brush, '#ffffff26', 0.24);
  for (const [col, row] of patch.cells) {
    const luck = (salt: number) => scatter(col, row, salt);
    const [x, y] = [col + 0.18 + luck(1) * 0.16, row + 0.6 + luck(2) * 0.16];
    line(brush, '#ffffffdd', 0.06, `M${x} ${y}l.36-.36`);
    line(brush, '#ffffffbb', 0.03, `M${x + 0.22} ${y + 0.02}l.22-.22`);
    if (luck(3) < 0.35)
      line(brush, '#4f8cbc88', 0.02, `M${col + 0.2} ${row + 0.2}l.16 .1 .04 .16m-.04-.16l.2-.05`);
  }
}

/** A clump of five blades that stands at (x, y). */
export function paintBlades(brush: Brush, { grass }: Look, x: number, y: number, luck: number): void {
  for (const lean of [-2, 2, -1, 1, 0]) {
    const share = (luck * 13 + lean * 0.29 + 1) % 1;
    const [dx, tall] = [lean * 0.075 + (luck - 0.5) * 0.1, 0.52 - Math.abs(lean) * 0.08 + share * 0.1];
    const colour = mix(pick(grass.blades, share), grass.bed, Math.abs(lean) * 0.17);
    fill(
      brush,
      colour,
      `M${x + lean * 0.04 - 0.04} ${y}q0 ${-tall * 0.6} ${dx + 0.04} ${-tall}Q${x + lean * 0.05 + 0.04} ${y - tall * 0.5} ${x + lean * 0.04 + 0.04} ${y}z`,
    );
    if (lean === 0 && luck > 0.5) oval(brush, grass.heads, x + dx, y - tall, 0.028, 0.07, dx * 3);
  }
}

function paintGrass(brush: Brush, patch: Patch, look: Look): void {
  patch.fill(brush, '#14142a44', -0.04, 0.05);
  patch.fill(brush, look.grass.bed, 0);
  for (const [col, row] of patch.cells) {
    for (let i = 0; i < 9; i++) {
      const luck = (salt: number) => scatter(col * 9 + i, row, salt);
      const x = col + ((i % 3) + 0.25 + luck(1) * 0.5) / 3;
      paintBlades(brush, look, x, row + 0.32 + Math.floor(i / 3) * 0.29 + luck(2) * 0.1, luck(3));
    }
  }
}

/** Ground that nobody can reach is sunk in shade, and strewn with stones. */
function paintScenery(brush: Brush, patch: Patch): void {
  patch.fill(brush, '#2a304866', 0);
  for (const [col, row] of patch.cells) {
    for (let i = 0; i < 3; i++) {
      const [x, y] = [col + 0.2 + scatter(col, row, i) * 0.6, row + 0.2 + i * 0.28];
      const size = 0.07 + scatter(col, row, i + 3) * 0.09;
      oval(brush, '#22243c', x, y + 0.04, size, size * 0.7);
      oval(brush, '#c4c4dc', x, y, size, size * 0.7);
    }
  }
}

/** A plot of a map in full light, without what stands on it. */
export function paintLand(brush: Brush, grid: Grid, look: Look, plot: Plot, seed: number): void {
  const patchOf = (terrain: Terrain) => new Patch(plot, (col, row) => terrainOf(grid, col, row) === terrain);
  const isScenery = (col: number, row: number) =>
    col >= 0 && col < grid.width && (grid.terrain?.[row * grid.width + col] ?? 0) >= SCENERY;
  look.paintGround(brush, plot, seed);
  paintIce(brush, patchOf(Terrain.Ice), look);
  paintScenery(brush, new Patch(plot, isScenery));
  paintWater(brush, patchOf(Terrain.Water), look);
  // A toadstool stops lanterns at the edges of its square cell, which its bed shows.
  const beds = patchOf(Terrain.Toadstool);
  beds.fill(brush, mix(look.grass.bed, '#ffffff', 0.35), 0);
  beds.fill(brush, look.grass.bed, 0.05);
  paintGrass(brush, patchOf(Terrain.Grass), look);
  look.paintHedges(brush, grid, plot, seed);
}
