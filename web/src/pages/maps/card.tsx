// One map in a list.

import { useMemo } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import type { MapInfo } from '../api.gen.ts';
import { MapThumbnail } from '../parts/map-thumbnail.tsx';
import { LAYOUT_CHOICES } from '../room/options.gen.ts';
import { gridOf, themeOf } from './signs.ts';
import { builtInMap, savedTitle, suitsText } from './words.ts';
import './maps.css';

export function MapPicture({ map, label = '' }: { map: MapInfo; label?: string }) {
  const grid = useMemo(() => gridOf(map.rows), [map]);

  return (
    <MapThumbnail class="map-picture" grid={grid} theme={themeOf(map.theme)} {...(label && { label })} />
  );
}

export function titleOf({ id, kind, name }: MapInfo): string {
  const known =
    kind === 'layout' ? LAYOUT_CHOICES.find((layout) => layout.name === id)?.label : builtInMap(id)?.name;
  return known ? t(known) : savedTitle(name);
}

export function Title({ map }: { map: MapInfo }) {
  return <bdi translate={map.kind !== 'saved'}>{titleOf(map)}</bdi>;
}

export function Author({ map }: { map: MapInfo }) {
  if (!map.author || map.kind !== 'saved') return null;
  // translators: Under a map's name: who drew it.
  return <Trans id="by {author}" values={{ author: <bdi translate={false}>{map.author}</bdi> }} />;
}

export function playedText({ players }: MapInfo): string {
  return t('Played by {players, plural, one {# person} other {# people}}', { players });
}

/** The inside of a link or a button. With `players`, it says so if the map does not suit that many. */
export function MapCard({ map, players = 0 }: { map: MapInfo; players?: number }) {
  const sized = players > 0 && map.mostPlayers > 0;
  return (
    <>
      <MapPicture map={map} />
      <b class="clipped">
        <Title map={map} />
      </b>
      {map.kind === 'saved' && map.author && (
        <small class="quiet clipped">
          <Author map={map} />
        </small>
      )}
      <small class="quiet">{suitsText(map)}</small>
      {map.players > 0 && <small class="quiet">{playedText(map)}</small>}
      <span class="row wrap">
        {sized && players > map.mostPlayers && <span class="tag">{t('crowded')}</span>}
        {sized && players < map.fewestPlayers && <span class="tag">{t('roomy')}</span>}
        {map.held ? (
          <span class="tag">{t('awaits approval')}</span>
        ) : (
          map.own && map.published && <span class="tag">{t('published')}</span>
        )}
      </span>
    </>
  );
}
