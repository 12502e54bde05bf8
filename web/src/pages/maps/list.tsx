// The lists of maps, and the choice between them, which the gallery and the picker share.

import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { type Message, msg, t } from '../../i18n/index.ts';
import type { MapInfo } from '../api.gen.ts';
import { api } from '../api.ts';
import { useFetched } from '../parts/fetched.ts';
import { Choice } from '../parts/fields.tsx';
import { LoadingOrFailed } from '../parts/loading.tsx';
import { Problem, useRequest } from '../parts/request.tsx';

/** How many the server sends of the gallery at a time. */
const PAGE = 24;

export interface Source {
  label: Message;
  query: string;
  empty?: Message;
}

const NONE_PUBLISHED = msg('Nobody has published a map here yet.');

// untranslated: queries
export const GENERATED: Source = { label: msg('Generated'), query: 'show=generated' };
// translators: The maps that come with the game.
export const BUILT_IN: Source = { label: msg('Built in'), query: 'show=built-in' };
export const NEWEST: Source = { label: msg('Newest'), query: 'show=gallery&sort=new', empty: NONE_PUBLISHED };
export const MOST_PLAYED: Source = {
  label: msg('Most played'),
  query: 'show=gallery&sort=played',
  empty: NONE_PUBLISHED,
};
export const OWN: Source = {
  label: msg('Your maps'),
  query: 'show=own',
  empty: msg('You have not saved a map yet.'),
};

export function SourceChoice(props: {
  sources: Source[];
  value: Source;
  onChange: (source: Source) => void;
}) {
  return (
    <div class="map-sources">
      <Choice
        label={t('Which maps')}
        options={props.sources.map(({ label }) => t(label))}
        value={props.sources.indexOf(props.value)}
        onChange={(index) => props.onChange(props.sources[index] ?? props.value)}
      />
    </div>
  );
}

/** Give it the source's query as its key. */
export function MapList({ source, show }: { source: Source; show: (map: MapInfo) => ComponentChildren }) {
  const { state, retry } = useFetched<MapInfo[]>(`maps?${source.query}`);
  const later = useSignal<MapInfo[][]>([]);
  const { busy, problem, run } = useRequest();
  if (state.value.is !== 'here') return <LoadingOrFailed state={state.value} retry={retry} />;

  const pages = [state.value.reply, ...later.value];
  // A map that is published meanwhile pushes another onto the next page.
  const maps = [...new Map(pages.flat().map((map) => [map.id, map])).values()];
  const hasMore = (source === NEWEST || source === MOST_PLAYED) && pages.at(-1)?.length === PAGE;
  const fetchMore = async () => {
    later.value = [
      ...later.value,
      await api<MapInfo[]>(`maps?${source.query}&offset=${pages.length * PAGE}`),
    ];
  };
  if (maps.length === 0) return <p class="panel absence-line quiet">{source.empty && t(source.empty)}</p>;
  return (
    <>
      <ul class="map-list">
        {maps.map((map) => (
          <li key={map.id}>{show(map)}</li>
        ))}
      </ul>
      <Problem text={problem.value} />
      {hasMore && (
        <button type="button" class="button maps-more" aria-busy={busy.value} onClick={() => run(fetchMore)}>
          {t('More maps')}
        </button>
      )}
    </>
  );
}
