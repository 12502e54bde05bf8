// An arena from above in flat shapes. The minimap and the thumbnails draw it, and so does the ground until its art has come.

import { type Grid, SCENERY, Terrain } from '../../../shared/motion/motion.ts';
import { Theme } from '../../../shared/protocol/protocol.ts';
import { CHART_COLOURS } from './chart.gen.ts';

type Look = keyof (typeof CHART_COLOURS)[number];

/** A theme that this page does not know is drawn as a garden. */
export function chartColours(theme: Theme = Theme.Garden): Readonly<Record<Look, string>> {
  return CHART_COLOURS[theme] ?? CHART_COLOURS[Theme.Garden];
}

// Paths from a cell's corner. Terrains differ in shape as well as in colour.
const SQUARE = 'h1v1h-1z';
const HEDGE = ['hedge', SQUARE] as const;
const SHAPES: Partial<Record<number, readonly [Look, string]>> = {
  [Terrain.Water]: ['water', `${SQUARE}m.15 .5v.24l.35-.2 .35 .2v-.24l-.35-.2z`],
  [Terrain.Ice]: ['ice', `${SQUARE}m.15 .7l.15 .15 .55-.55-.15-.15z`],
  [Terrain.Grass]: ['grass', 'm0 1l.25-1 .25.8.25-.8.25 1z'],
  [Terrain.Toadstool]: ['toadstool', 'm0 .6a.5 .6 0 0 1 1 0h-.35v.4h-.3v-.4z'],
  [Terrain.Lamp]: ['lamp', 'm.1 .5a.4 .4 0 1 0 .8 0a.4 .4 0 1 0-.8 0'],
  [Terrain.GateX]: ['gateX', 'm-.1 .1l.2-.2 .4 .4 .4-.4 .2 .2-.4 .4 .4 .4-.2 .2-.4-.4-.4 .4-.2-.2 .4-.4z'],
  [Terrain.GateY]: ['gateY', 'm-.1 .1l.2-.2 .4 .4 .4-.4 .2 .2-.45 .45v.55h-.3v-.55z'],
  [Terrain.GateZ]: ['gateZ', 'm0-.05h1v.25l-.6 .6h.6v.25h-1v-.25l.6-.6h-.6z'],
};

/** SVG path data, in cells, for each look that the grid has. */
export function outlinesOf({ width, cells, terrain }: Grid): Map<Look, string> {
  const outlines = new Map<Look, string>();
  cells.forEach((closed, at) => {
    const [look, shape] = (closed ? HEDGE : SHAPES[(terrain?.[at] ?? 0) & ~SCENERY]) ?? [];
    if (look)
      outlines.set(look, `${outlines.get(look) ?? ''}M${at % width} ${Math.floor(at / width)}${shape}`);
  });
  return outlines;
}

/** Returns a painter of all but the ground, in cells. */
export function chartPainter(
  grid: Grid,
  theme: Theme | undefined,
): (brush: CanvasRenderingContext2D) => void {
  const paths = [...outlinesOf(grid)].map(([look, outline]) => [look, new Path2D(outline)] as const);
  return (brush) => {
    for (const [look, path] of paths) {
      brush.fillStyle = chartColours(theme)[look];
      brush.fill(path);
    }
  };
}
