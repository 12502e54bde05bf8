import { useState } from 'preact/hooks';
import type { Ban } from '../../pages/api.gen.ts';
import { attempt } from '../parts/prompts.tsx';
import { Empty, Fetched, View, When } from '../parts/view.tsx';
import { usePoll } from '../poll.ts';
import { change } from '../session.ts';
import { askBan } from './ban-form.tsx';

/** Older ones are found by searching. */
const MOST_SHOWN = 200;

export function Bans() {
  const bans = usePoll<Ban[]>('bans', 10_000);
  const [search, setSearch] = useState('');
  const matches = ({ name, address, profile, reason }: Ban) =>
    [name, address, profile, reason].some((text) => text.toLowerCase().includes(search.trim().toLowerCase()));
  const tools = (
    <div class="row">
      <input
        class="input"
        type="search"
        aria-label="Search bans"
        placeholder="Search"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <button type="button" class="button" onClick={() => askBan()}>
        Add a ban
      </button>
    </div>
  );
  return (
    <View title="Bans" tools={tools}>
      <Fetched from={bans}>
        {(all) => {
          const found = all.filter(matches);
          if (!all.length)
            return (
              <Empty title="Nobody is banned">
                Ban somebody from a room, from a report, or by address here.
              </Empty>
            );
          if (!found.length)
            return (
              <Empty title="No ban matches">Names, addresses, profiles and reasons were searched.</Empty>
            );
          return (
            <>
              <ul class="panel records">
                {found.slice(0, MOST_SHOWN).map((ban) => (
                  <Row key={ban.id} ban={ban} />
                ))}
              </ul>
              {found.length > MOST_SHOWN && (
                <p class="quiet">
                  These are the newest {MOST_SHOWN} of {found.length}. Search for the others.
                </p>
              )}
            </>
          );
        }}
      </Fetched>
    </View>
  );
}

function Row({ ban }: { ban: Ban }) {
  const who = ban.name || ban.address || ban.profile;
  const by = [ban.address && `address ${ban.address}`, ban.profile && `profile ${ban.profile}`];
  return (
    <li>
      <div class="grow">
        <p>
          <b>
            <bdi>{who}</bdi>
          </b>{' '}
          <span class="tag">until {ban.expiresAt ? <When at={ban.expiresAt} /> : 'lifted'}</span>
        </p>
        {ban.reason && (
          <p>
            <bdi>{ban.reason}</bdi>
          </p>
        )}
        <small class="quiet">
          Since <When at={ban.createdAt} />, by {by.filter(Boolean).join(' and ')}
        </small>
      </div>
      <button
        type="button"
        class="button small"
        aria-label={`Lift the ban on ${who}`}
        onClick={() => attempt(() => change('DELETE', `bans/${ban.id}`), 'The ban is lifted.')}
      >
        Lift
      </button>
    </li>
  );
}
