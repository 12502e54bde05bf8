import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { formatNumber, type Message, msg, t } from '../../i18n/index.ts';
import { titleText } from '../../i18n/server.ts';
import type { Summary } from '../api.gen.ts';
import { api } from '../api.ts';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { searchable } from '../text.ts';

const REFRESH_MS = 3000;
const MOST_SHOWN = 50;
/** With fewer rooms than this, all are in sight and there is no search. */
const FEWEST_SEARCHED = 3;
const MAX_SEARCH_BYTES = 300;

const PHASES: Readonly<Record<string, Message>> = {
  lobby: msg('In the lobby'),
  paused: msg('Paused'),
  results: msg('Between rounds'),
};

export function PublicRooms() {
  const rooms = useSignal<Summary[] | 'loading' | 'failed'>('loading');
  const search = useSignal('');

  useEffect(() => {
    let timer: number | undefined;
    let shown = true;
    const refresh = async () => {
      if (!document.hidden) rooms.value = await api<Summary[]>('rooms').catch(() => 'failed' as const);
      if (shown) timer = setTimeout(refresh, REFRESH_MS);
    };
    refresh();
    return () => {
      shown = false;
      clearTimeout(timer);
    };
  }, []);

  const list = rooms.value;
  const all = Array.isArray(list) ? list : [];
  const words = searchable(search.value).split(/\s+/);
  const found = all.filter((room) =>
    words.every((word) => searchable(`${titleText(room)} ${room.code}`).includes(word)),
  );
  return (
    <section class="panel home-rooms">
      <div class="row">
        <h2 class="grow">
          {/* translators: A heading: the rooms that are open to all. */}
          {t('Open rooms')}
        </h2>
        {(all.length >= FEWEST_SEARCHED || search.value) && (
          <TextBox
            aria-label={t('Search rooms')}
            placeholder={t('Search')}
            text={search}
            bytes={MAX_SEARCH_BYTES}
            onEnter={() => {}}
          />
        )}
      </div>
      {list === 'loading' && <p class="quiet">{t('Looking for lights…')}</p>}
      {list === 'failed' && <p class="error">{t('The server does not answer. Still trying…')}</p>}
      {Array.isArray(list) && list.length === 0 && (
        <p class="quiet">{t('All is quiet. Light the first lantern!')}</p>
      )}
      {all.length > 0 && found.length === 0 && (
        <p class="quiet">{t('No open room has those words in its title.')}</p>
      )}
      {found.length > 0 && (
        <ul>
          {found
            .toSorted((a, b) => b.people - a.people || a.code.localeCompare(b.code))
            .slice(0, MOST_SHOWN)
            .map((room) => (
              <li key={room.code}>
                <Listing room={room} />
              </li>
            ))}
        </ul>
      )}
    </section>
  );
}

function Listing({ room }: { room: Summary }) {
  // translators: Said of a room that lets nobody in.
  const barrier = room.locked ? t('Locked') : room.password && t('Password');
  const facts = [
    room.mode === 'teams' ? t('Teams') : t('Free for all'),
    t(PHASES[room.phase] ?? msg('In a round')),
    barrier,
  ];
  return (
    <Link to={`r/${room.code}`} class="listing row">
      <span class="grow">
        <b>
          <bdi translate={false}>{titleText(room) || t('Room {code}', { code: room.code })}</bdi>
        </b>
        <small class="quiet">{facts.filter(Boolean).join(' · ')}</small>
      </span>
      <Icon name={barrier ? 'lock' : 'people'} />
      <span aria-hidden="true" dir="ltr">
        {formatNumber(room.people)}/{formatNumber(room.seats)}
      </span>
      <span class="unseen">
        {t('{taken} of {seats} seats taken', { taken: room.people, seats: room.seats })}
      </span>
    </Link>
  );
}
