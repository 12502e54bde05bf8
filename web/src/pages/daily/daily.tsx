import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { formatClock, formatDate, formatNumber, formatRelative, t } from '../../i18n/index.ts';
import type { Daily, DailyEntry } from '../api.gen.ts';
import { NameBox } from '../home/name-box.tsx';
import { MapPicture } from '../maps/card.tsx';
import { ShareLine } from '../maps/share-line.tsx';
import { useFetched } from '../parts/fetched.ts';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { LoadingOrFailed } from '../parts/loading.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { Rank } from '../profile/rank.tsx';
import { visit } from '../room/entry.ts';
import { publicLink } from '../served.ts';
import { tryDaily } from './try.ts';
import '../profile/leaderboard.css';

const DAY_MS = 86_400_000;

export function DailyGarden() {
  /** A day that is over, or '' for the one that is on. */
  const earlier = useSignal('');
  const { state, retry } = useFetched<Daily>(earlier.value ? `daily?day=${earlier.value}` : 'daily');
  const daily = state.value.is === 'here' ? state.value.reply : null;
  useEffect(() => {
    // A clock that is ahead of the server's must not make it ask again and again.
    const left = daily && daily.day === daily.today ? daily.endsAt - Date.now() : 0;
    if (left <= 0) return;
    const midnight = setTimeout(retry, Math.min(left, DAY_MS) + 1000);
    return () => clearTimeout(midnight);
  }, [daily]);
  const turn = () => {
    earlier.value = daily && !earlier.value ? dayBefore(daily.day) : '';
  };
  return (
    <>
      {daily ? (
        <>
          <Garden daily={daily} />
          <Board daily={daily} />
        </>
      ) : (
        <LoadingOrFailed state={state.value} retry={retry} />
      )}
      {(daily || earlier.value) && (
        <button type="button" class="button maps-more" onClick={turn}>
          {earlier.value ? t('Today’s garden') : t('Yesterday’s board')}
        </button>
      )}
    </>
  );
}

function dayBefore(day: string): string {
  return new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, day.length);
}

function Garden({ daily }: { daily: Daily }) {
  const { busy: opening, problem, run } = useRequest();
  const busy = opening.value || visit.value !== null;
  const start = () => busy || run(tryDaily);
  const { day, you, people } = daily;
  return (
    <section class="panel map-sheet">
      <MapPicture map={daily.map} label={t('Map of the daily garden')} />
      <div class="stack">
        <h2>{formatDate(Date.parse(day), { dateStyle: 'long', timeZone: 'UTC' })}</h2>
        <p class="quiet">
          {t(
            'The same map, sparks and {bots, plural, one {# bot} other {# bots}} for everybody, for {length}. Try as often as you like: your best score counts.',
            { bots: daily.bots, length: formatClock(daily.seconds) },
          )}
        </p>
        {day === daily.today && (
          <>
            <NameBox onEnter={start} />
            <button type="button" class="button primary big" aria-busy={busy} onClick={start}>
              {busy && <span class="spinner" />}
              {you ? t('Another try') : t('Play today’s garden')}
            </button>
            <Problem text={problem.value} />
            <small class="quiet">
              {/* translators: The time is such as "in 3 hours". */}
              {t('The next garden opens {when}.', {
                when: formatRelative(Math.max(60, (daily.endsAt - Date.now()) / 1000)),
              })}
            </small>
          </>
        )}
        {you && (
          <ShareLine
            label={t('Copy your result')}
            text={`${t(
              'Glimwick daily garden {day}: {score, plural, one {# spark} other {# sparks}}, place {rank} of {people}.',
              { day, score: you.score, rank: you.rank, people },
            )} ${publicLink('daily')}`}
          />
        )}
      </div>
    </section>
  );
}

function Board({ daily: { entries, you } }: { daily: Daily }) {
  if (entries.length === 0)
    return <p class="panel absence-line quiet">{t('Nobody is on this board yet.')}</p>;
  return (
    <section class="panel stack board" aria-label={t('The day’s best')}>
      <table class="table">
        <thead>
          <tr>
            <th>#</th>
            <th>{t('Lantern')}</th>
            <th class="number">{t('Score')}</th>
            <th class="number">{t('Replay')}</th>
          </tr>
        </thead>
        <tbody>
          {[...entries, ...(you && you.rank > entries.length ? [you] : [])].map((entry) => (
            <Place key={entry.rank} entry={entry} own={entry.rank === you?.rank} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Place({ entry: { rank, name, score, replay }, own }: { entry: DailyEntry; own: boolean }) {
  return (
    <tr class={own ? 'you' : undefined}>
      <td>
        <Rank rank={rank} />
      </td>
      <td class="name-cell">
        <span class="who">
          <bdi translate={false}>{name}</bdi>
          {own && <span class="tag">{t('you')}</span>}
        </span>
      </td>
      <th class="number">{formatNumber(score)}</th>
      <td class="number">
        {replay ? (
          <Link to={`replay/${replay}`} class="button small square">
            <Icon name="play" />
            <span class="unseen">{t('Watch the replay of {name}', { name })}</span>
          </Link>
        ) : (
          '–'
        )}
      </td>
    </tr>
  );
}
