import { useState } from 'preact/hooks';
import { isolate } from '../../i18n/index.ts';
import type { SavedMap } from '../../pages/api.gen.ts';
import { urlOf } from '../../pages/router.ts';
import { count } from '../format.ts';
import { Choice } from '../parts/form.tsx';
import { ask, attempt } from '../parts/prompts.tsx';
import { RowButton } from '../parts/row-button.tsx';
import { Empty, Fetched, Name, ProfileId, View, When } from '../parts/view.tsx';
import { usePoll } from '../poll.ts';
import { change } from '../session.ts';
import { askBan } from './ban-form.tsx';
import './maps.css';

const STATES: [string, string][] = [
  ['all', 'All'],
  ['held', 'Held for approval'],
];

const PAGE = 50;
export const UNTITLED = '(untitled map)';

export function Maps() {
  const [state, setState] = useState('all');
  return (
    <View
      title="Maps"
      tools={<Choice legend="Maps shown" options={STATES} value={state} onChange={setState} />}
    >
      <List key={state} state={state} />
    </View>
  );
}

function List({ state }: { state: string }) {
  const [offset, setOffset] = useState(0);
  const polled = usePoll<{ items: SavedMap[]; more: boolean }>(
    `maps?state=${state}&offset=${offset}`,
    10_000,
  );
  const more = polled.data?.more;
  return (
    <>
      <Fetched from={polled}>
        {({ items }) =>
          items.length ? (
            <ul class="panel records">
              {items.map((map) => (
                <Row key={map.id} map={map} />
              ))}
            </ul>
          ) : (
            <Empty title={state === 'held' ? 'No map is waiting' : 'No saved maps'}>
              Players save maps from the editor. With --map-uploads approval, each waits here for you.
            </Empty>
          )
        }
      </Fetched>
      {(offset > 0 || more) && (
        <div class="row pager">
          <button
            type="button"
            class="button small"
            disabled={!offset}
            onClick={() => setOffset(offset - PAGE)}
          >
            Previous
          </button>
          <button
            type="button"
            class="button small"
            disabled={!more}
            onClick={() => setOffset(offset + PAGE)}
          >
            Next
          </button>
        </div>
      )}
    </>
  );
}

/** It opens at full size in a new tab. A report may outlast its map. */
export function MapPicture({ id }: { id: string }) {
  const [gone, setGone] = useState(false);
  const address = urlOf(`api/admin/maps/${id}/picture`);
  if (gone) return <span class="drawing quiet">No picture: the map may have been deleted.</span>;
  return (
    <a class="drawing" href={address} target="_blank" rel="noopener">
      <img src={address} alt={`Map ${id} from above`} loading="lazy" onError={() => setGone(true)} />
    </a>
  );
}

export function RemoveMap({ id, name }: { id: string; name: string }) {
  const remove = () =>
    ask({
      title: `Remove ${isolate(name)}?`,
      verb: 'Remove the map',
      danger: true,
      children: (
        <p>
          It is deleted for good, and the reports about it are resolved. A room that has loaded it keeps it.
          Its author can save it again unless you ban them.
        </p>
      ),
      run: () => change('DELETE', `maps/${id}`).then(() => `${isolate(name)} is removed.`),
    });
  return (
    <RowButton label={`Remove map ${name}`} onClick={remove}>
      Remove
    </RowButton>
  );
}

function Row({ map }: { map: SavedMap }) {
  const { id, author, profile } = map;
  const name = map.name || UNTITLED;
  const approve = () => attempt(() => change('POST', `maps/${id}/approve`), `${isolate(name)} is approved.`);
  return (
    <li>
      <MapPicture id={id} />
      <div class="grow">
        <p>
          <b>
            <Name text={name} />
          </b>
          {author && (
            <span class="quiet">
              , by <Name text={author} />
            </span>
          )}
        </p>
        <p class="quiet">
          {map.held && 'Held · '}
          {map.published ? 'Published' : 'By link only'} · {count(map.players, 'player')}
        </p>
        <small class="quiet">
          Map {id} · <When at={map.createdAt} /> · <ProfileId id={profile} />
        </small>
      </div>
      <div class="row">
        {map.held && (
          <RowButton label={`Approve ${name}`} onClick={approve}>
            Approve
          </RowButton>
        )}
        <RemoveMap id={id} name={name} />
        <RowButton
          label={`Ban the author of ${name}`}
          danger
          onClick={() => askBan({ name: author || name, profile, address: '' })}
        >
          Ban
        </RowButton>
      </div>
    </li>
  );
}
