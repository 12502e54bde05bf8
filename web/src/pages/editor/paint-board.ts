// Paints the board: the drawing, and over it the heat map, the axes of symmetry, the faults and the cursor.

import type { Brush } from '../../render/art/stamp.ts';
import { line, oval, slab } from '../../render/art/strokes.ts';
import { mix } from '../../render/palette.ts';
import { themeOf } from '../maps/signs.ts';
import { checked } from './check.ts';
import { type Cell, type Drawing, type Size, sameRows, signAt, sizeOf } from './drawing.ts';
import { cursor, highlighted, showHeat, shown, symmetry, tested } from './state.ts';
import { tile } from './tiles.ts';
import { boardSize, viewport } from './viewport.ts';

const MAX_HEAT = 9;
const CROSS = 'm.3 .3l.4 .4m0-.4l-.4 .4';

function paintTiles(brush: Brush, drawing: Drawing, scale: number, left: number, top: number): void {
  const [theme, pixels] = [themeOf(drawing.theme), 2 ** Math.max(Math.ceil(Math.log2(scale)), 3)];
  // Each edge is rounded, so that the tiles meet on whole pixels.
  const edge = (start: number, n: number) => Math.round(start + n * scale);
  for (const [row, signs] of drawing.rows.entries()) {
    const [y, below] = [edge(top, row), edge(top, row + 1)];
    if (below < 0 || y > brush.canvas.height) continue;
    for (const [col, sign] of [...signs].entries()) {
      const [x, beside] = [edge(left, col), edge(left, col + 1)];
      if (beside > 0 && x < brush.canvas.width)
        brush.drawImage(tile(sign, theme, pixels), x, y, beside - x, below - y);
    }
  }
}

function paintGuides(brush: Brush, { width, height }: Size, hair: number): void {
  const lines = (count: number, path: (n: number) => string) =>
    Array.from({ length: count }, (_, n) => path(n)).join('');
  line(
    brush,
    '#ffffff1c',
    hair,
    lines(width, (n) => `M${n} 0V${height}`) + lines(height, (n) => `M0 ${n}H${width}`),
  );
  const [x, y] = [width / 2, height / 2];
  const [upright, level] = [`M${x} 0V${height}`, `M0 ${y}H${width}`];
  const pivot = `M${x + 0.8} ${y}a.8 .8 0 1 1-.8-.8`;
  const axes = { none: '', across: upright, down: level, both: upright + level, half: pivot, quarter: pivot };
  line(brush, '#ffc861aa', 2 * hair, axes[symmetry.value]);
}

/** The busier a cell, the larger and brighter its dot. One that nobody visits has a cross. */
function paintHeat(brush: Brush, drawing: Drawing): void {
  if (!tested.value || !showHeat.value) return;
  const [{ report }, { width, height }] = [tested.value, sizeOf(drawing)];
  if (report.width !== width || report.height !== height) return;
  brush.globalAlpha = sameRows(drawing, tested.value.drawing) ? 0.85 : 0.35;
  for (const [at, heat] of report.heat.entries()) {
    const [col, row, share] = [at % width, Math.floor(at / width), heat / MAX_HEAT];
    if (heat >= 0) slab(brush, '#0b102470', col, row, 1, 1, 0);
    if (heat === 0) line(brush, '#7fe7ff', 0.1, `M${col} ${row}${CROSS}`);
    const colour =
      share < 0.6 ? mix('#7a3cc8', '#ff6a3c', share / 0.6) : mix('#ff6a3c', '#fff3a0', (share - 0.6) / 0.4);
    // On a gate, a start or the like the dot is fainter, so that it can still be seen.
    const faint = /\w/.test(signAt(drawing, { col, row }) ?? '') ? '50' : '';
    if (heat > 0) oval(brush, colour + faint, col + 0.5, row + 0.5, 0.07 + share * 0.38);
  }
  brush.globalAlpha = 1;
}

function outline(brush: Brush, cells: readonly Cell[], colour: string, hair: number, inside = ''): void {
  const path = cells.map(({ col, row }) => `M${col} ${row}h1v1h-1z${inside}`).join('');
  line(brush, '#0b1024', 5 * hair, path);
  line(brush, colour, 2.5 * hair, path);
}

/** It reads signals, so an effect that calls it paints again when they change. */
export function paintBoard(brush: Brush): void {
  const [ratio, drawing, { scale, left, top }] = [devicePixelRatio, shown.value, viewport.value];
  // Setting the size also clears the canvas and resets the brush.
  brush.canvas.width = Math.round(boardSize.value.width * ratio);
  brush.canvas.height = Math.round(boardSize.value.height * ratio);
  paintTiles(brush, drawing, scale * ratio, left * ratio, top * ratio);
  brush.setTransform(scale * ratio, 0, 0, scale * ratio, left * ratio, top * ratio);
  brush.lineCap = brush.lineJoin = 'round';
  const hair = 1 / scale;
  paintGuides(brush, sizeOf(drawing), hair);
  paintHeat(brush, drawing);
  outline(brush, highlighted.value, '#ffc861', hair);
  outline(brush, checked.value?.check.faults.filter(({ col }) => col >= 0) ?? [], '#ff5d6c', hair, 'l1 1');
  outline(brush, [cursor.value], '#ffffff', hair);
}
