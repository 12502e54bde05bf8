import { useState } from 'preact/hooks';
import type { AddedBan, Ban, LiftedBan } from '../../pages/api.gen.ts';
import { attempt } from '../parts/prompts.tsx';
import { RowButton } from '../parts/row-button.tsx';
import { Empty, Fetched, Name, View, When } from '../parts/view.tsx';
import { usePoll } from '../poll.ts';
import { matches } from '../search.ts';
import { change } from '../session.ts';
import { askBan } from './ban-form.tsx';
import { addedNews, liftedNews } from './ban-news.ts';

/** Older ones are found by searching. */
const MOST_SHOWN = 200;
/** The first release took any text for a profile's id, so a stored ban may have one that names nobody. */
const PROFILE_ID = /^[0-9a-f]{20}$/;

export function Bans() {
  const bans = usePoll<Ban[]>('bans', 10_000);
  const [search, setSearch] = useState('');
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
          const found = all.filter((ban) =>
            matches(search, [ban.name, ban.address, ban.profile, ban.reason]),
          );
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

const bansNobody = (ban: Ban) => !ban.address && !PROFILE_ID.test(ban.profile);

function lift(ban: Ban): void {
  const undo = async () => {
    const { name, address, reason, expiresAt } = ban;
    const profile = PROFILE_ID.test(ban.profile) ? ban.profile : '';
    const minutes = expiresAt && Math.max(1, Math.round((expiresAt - Date.now()) / 60_000));
    return {
      text: addedNews(await change<AddedBan>('POST', 'bans', { name, profile, address, reason, minutes })),
    };
  };
  attempt(
    () => change<LiftedBan>('DELETE', `bans/${ban.id}?others`),
    (lifted) => ({ text: liftedNews(lifted), undo: bansNobody(ban) ? undefined : undo }),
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
            <Name text={who} />
          </b>{' '}
          {bansNobody(ban) ? (
            <span class="tag">bans nobody: no profile has such an id</span>
          ) : (
            <span class="tag">until {ban.expiresAt ? <When at={ban.expiresAt} /> : 'lifted'}</span>
          )}
        </p>
        {ban.reason && (
          <p class="brief" title={ban.reason}>
            <bdi>{ban.reason}</bdi>
          </p>
        )}
        <small class="quiet">
          Since <When at={ban.createdAt} />, by {by.filter(Boolean).join(' and ')}
        </small>
      </div>
      <RowButton label={`Lift the ban on ${who}`} onClick={() => lift(ban)}>
        Lift
      </RowButton>
    </li>
  );
}
