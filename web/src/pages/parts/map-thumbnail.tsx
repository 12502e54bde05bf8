// An arena from above, small: its hedges and terrain, in its theme's colours.

import type { Grid } from '../../../../shared/motion/motion.ts';
import type { Theme } from '../../../../shared/protocol/protocol.ts';
import { chartColours, outlinesOf } from '../../render/chart.ts';
import './map-thumbnail.css';

interface Props {
  grid: Grid;
  theme?: Theme | undefined;
  /** Without one it is a decoration, as beside the map's name. */
  label?: string;
  class?: string;
}

/** It fits the box that its class gives it, and keeps its shape. */
export function MapThumbnail({ grid, theme, label, class: box = '' }: Props) {
  const colours = chartColours(theme);
  return (
    <svg
      class={`map-thumbnail ${box}`}
      viewBox={`0 0 ${grid.width} ${grid.height}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <rect width={grid.width} height={grid.height} fill={colours.ground} />
      {[...outlinesOf(grid)].map(([look, outline]) => (
        <path key={look} fill={colours[look]} stroke={colours[look]} d={outline} />
      ))}
    </svg>
  );
}
