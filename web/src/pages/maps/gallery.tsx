import { signal } from '@preact/signals';
import { t } from '../../i18n/index.ts';
import { Link } from '../parts/link.tsx';
import { MapCard } from './card.tsx';
import { BUILT_IN, MapList, MOST_PLAYED, NEWEST, OWN, SourceChoice } from './list.tsx';

/** Kept at module level, so that coming back from a map shows the same list. */
export const shownSource = signal(BUILT_IN);

export function Gallery() {
  const source = shownSource.value;
  return (
    <>
      <div class="panel row wrap maps-bar">
        <SourceChoice
          sources={[BUILT_IN, NEWEST, MOST_PLAYED, OWN]}
          value={source}
          onChange={(chosen) => {
            shownSource.value = chosen;
          }}
        />
        <Link to="editor" class="button primary">
          {t('Draw a map')}
        </Link>
      </div>
      <MapList
        key={source.query}
        source={source}
        show={(map) => (
          <Link to={`m/${map.id}`} class="map-card">
            <MapCard map={map} />
          </Link>
        )}
      />
    </>
  );
}
