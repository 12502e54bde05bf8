import { t } from '../../i18n/index.ts';
import { useRoom } from '../room/context.ts';

/** The hedges of the round to come, from above. */
export function LayoutPreview() {
  const arena = useRoom().session.arena.value;
  if (!arena) return null;
  const { width, height, cells } = arena.grid;
  const hedges = Array.from(cells, (closed, at) =>
    closed ? `M${at % width} ${Math.floor(at / width)}h1v1h-1z` : '',
  );
  return (
    <svg
      class="layout-preview"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={t('Map of the next arena')}
    >
      <rect width={width} height={height} />
      <path d={hedges.join('')} />
    </svg>
  );
}
