import { t } from '../../i18n/index.ts';
import { MapThumbnail } from '../parts/map-thumbnail.tsx';
import { useRoom } from '../room/context.ts';

/** The arena of the round to come. */
export function LayoutPreview() {
  const arena = useRoom().session.arena.value;
  if (!arena) return null;
  return (
    <MapThumbnail
      class="layout-preview"
      grid={arena.grid}
      theme={arena.theme}
      label={t('Map of the next arena')}
    />
  );
}
