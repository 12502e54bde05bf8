// An arena from above, small: its hedges and terrain, in its theme's colours.

import { type Grid, SCENERY, Terrain } from '../../../../shared/motion/motion.ts';
import { Theme } from '../../../../shared/protocol/protocol.ts';
import './map-thumbnail.css';

// untranslated: class names
const THEMES: Record<Theme, string> = {
  [Theme.Garden]: 'garden',
  [Theme.Winter]: 'winter',
  [Theme.Autumn]: 'autumn',
  [Theme.Rooftops]: 'rooftops',
};

// Paths from a cell's corner. Terrains differ in shape as well as in colour.
const SQUARE = 'h1v1h-1z';
const DISC = 'm0 .5a.5 .5 0 1 0 1 0a.5 .5 0 1 0-1 0';
const DIAMOND = 'm.5-.15l.65.65-.65.65-.65-.65z';
const HEDGE = ['hedge', SQUARE] as const;
const LOOKS: Partial<Record<number, readonly [look: string, shape: string]>> = {
  [Terrain.Water]: ['water', SQUARE],
  [Terrain.Ice]: ['ice', SQUARE],
  [Terrain.Grass]: ['grass', 'm0 1l.25-1 .25.8.25-.8.25 1z'],
  [Terrain.Toadstool]: ['toadstool', 'm0 .6a.5 .6 0 0 1 1 0h-.35v.4h-.3v-.4z'],
  [Terrain.Lamp]: ['lamp', DISC],
  [Terrain.GateX]: ['gate', DIAMOND],
  [Terrain.GateY]: ['gate', DIAMOND],
  [Terrain.GateZ]: ['gate', DIAMOND],
};

/** One path for each look that the grid has. */
export function outlinesOf({ width, cells, terrain }: Grid): Map<string, string> {
  const outlines = new Map<string, string>();
  cells.forEach((closed, at) => {
    const [look, shape] = (closed ? HEDGE : LOOKS[(terrain?.[at] ?? 0) & ~SCENERY]) ?? [];
    if (look)
      outlines.set(look, `${outlines.get(look) ?? ''}M${at % width} ${Math.floor(at / width)}${shape}`);
  });
  return outlines;
}

interface Props {
  grid: Grid;
  theme?: Theme | undefined;
  /** Without one it is a decoration, as beside the map's name. */
  label?: string;
  class?: string;
}

/** It fits the box that its class gives it, and keeps its shape. */
export function MapThumbnail({ grid, theme = Theme.Garden, label, class: box = '' }: Props) {
  return (
    <svg
      class={`map-thumbnail ${THEMES[theme]} ${box}`}
      viewBox={`0 0 ${grid.width} ${grid.height}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <rect width={grid.width} height={grid.height} />
      {[...outlinesOf(grid)].map(([look, outline]) => (
        <path key={look} style={{ color: `var(--${look})` }} d={outline} />
      ))}
    </svg>
  );
}
