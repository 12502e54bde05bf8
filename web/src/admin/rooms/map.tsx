import { useMemo } from 'preact/hooks';
import { CELL, Terrain } from '../../../../shared/motion/motion.gen.ts';
import type { Details } from '../../pages/api.gen.ts';
import { colourOf, shapeOf } from '../../render/palette.ts';
import type { Places } from './room.ts';

/** A dot for each place, drawn by a round line cap. Distances here are in cells. */
const dots = (places: Places) => places.map(([x, y]) => `M${x / CELL} ${y / CELL}h0`).join('');

/** A square for each cell whose byte, in base 64, is one of some values. */
function squares(cells: string, width: number, values: number[]): string {
  return [...atob(cells)]
    .map((cell, i) =>
      !values.includes(cell.charCodeAt(0)) ? '' : `M${i % width} ${Math.floor(i / width)}h1v1h-1z`,
    )
    .join('');
}

export function LiveMap({ room: { map, players } }: { room: Details }) {
  const hedges = useMemo(() => squares(map.cells, map.width, [1]), [map.cells, map.width]);
  const obstacles = useMemo(
    () => squares(map.terrain, map.width, [Terrain.Water, Terrain.Toadstool]),
    [map.terrain, map.width],
  );
  // Lanterns and names keep their size on screen, however large the arena is.
  const size = Math.max(map.width, map.height) / 60;
  return (
    <figure class="panel map">
      <svg viewBox={`0 0 ${map.width} ${map.height}`} role="img" aria-label="Live map of the arena">
        <path class="hedges" d={hedges} />
        <path class="obstacles" d={obstacles} />
        <path class="beacons" d={dots(map.beacons)} />
        <path class="sparks" d={dots(map.sparks)} />
        <path class="moths" d={dots(map.moths)} />
        {players.map((player) => (
          <g
            key={player.id}
            class={player.bot ? 'lantern bot' : 'lantern'}
            style={{ transform: `translate(${player.x / CELL}px, ${player.y / CELL}px) scale(${size})` }}
          >
            <path d={shapeOf(player)} fill={colourOf(player)} />
            {!player.bot && <text transform="translate(0 -1.5) scale(0.1)">{player.name}</text>}
          </g>
        ))}
      </svg>
      <figcaption class="quiet">
        Specks are sparks, blue discs beacons, and grey dots moths. Blue squares are water or toadstools. Bots
        have no name.
      </figcaption>
    </figure>
  );
}
