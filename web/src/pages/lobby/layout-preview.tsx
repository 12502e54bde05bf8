import { hedge, isGate, Terrain, terrainOf } from '../../../../shared/motion/motion.ts';
import { t } from '../../i18n/index.ts';
import { useRoom } from '../room/context.ts';

const SQUARE = 'h1v1h-1z';
const GATE = 'm.5 0l.5 .5l-.5 .5l-.5-.5z';

/** Each terrain's colour, and an outline from its cell's corner that tells it apart without colour. */
const MARKS: [covers: (terrain: Terrain) => boolean, colour: string, outline: string][] = [
  [(terrain) => terrain === Terrain.Water, '#3f7fd0', 'm0 .1h1v.3h-1zm0 .5h1v.3h-1z'],
  [(terrain) => terrain === Terrain.Grass, '#a5c957', 'm0 1l.25-.9l.25 .9l.25-.9l.25 .9z'],
  [(terrain) => terrain === Terrain.Ice, '#c9ecff', 'm0 1l.7-1h.3l-.7 1z'],
  [(terrain) => terrain === Terrain.Toadstool, '#f0685c', 'm0 .6a.5 .5 0 0 1 1 0h-.35v.4h-.3v-.4z'],
  [(terrain) => terrain === Terrain.Lamp, '#ffd966', 'm.2 .5a.3 .3 0 0 1 .6 0a.3 .3 0 0 1-.6 0z'],
  [isGate, '#c79bff', GATE],
];

/** The hedges and the terrain of the round to come, from above. */
export function LayoutPreview() {
  const arena = useRoom().session.arena.value;
  if (!arena) return null;
  const { grid } = arena;
  const { width, height } = grid;
  const path = (outline: string, covers: (col: number, row: number) => boolean) =>
    Array.from(grid.cells, (_, at) => {
      const [col, row] = [at % width, Math.floor(at / width)];
      return covers(col, row) ? `M${col} ${row}${outline}` : '';
    }).join('');
  return (
    <svg
      class="layout-preview"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={t('Map of the next arena')}
    >
      <rect width={width} height={height} />
      <path d={path(SQUARE, (col, row) => hedge(grid, col, row))} />
      {MARKS.map(([covers, fill, outline]) => {
        const d = path(outline, (col, row) => covers(terrainOf(grid, col, row)));
        return d && <path key={fill} style={{ fill }} d={d} />;
      })}
    </svg>
  );
}
