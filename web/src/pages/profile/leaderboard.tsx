import { signal } from '@preact/signals';
import { formatNumber, msg, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import type { Board, Entry } from '../api.gen.ts';
import { useFetched } from '../parts/fetched.ts';
import { Choice } from '../parts/fields.tsx';
import { Link } from '../parts/link.tsx';
import { LoadingOrFailed } from '../parts/loading.tsx';
import { Portrait } from '../parts/who.tsx';
import { PlayPrompt } from './play-prompt.tsx';
import { Rank } from './rank.tsx';
import './leaderboard.css';

const PERIODS = [
  { key: 'today', label: msg('Today'), empty: msg('Nobody has a ranked round today.') },
  { key: 'week', label: msg('This week'), empty: msg('Nobody has a ranked round this week.') },
  { key: 'all', label: msg('All time'), empty: msg('Nobody has a ranked round yet.') },
] as const;

const BEST_ROUNDS = 5;
const MINUTE_MS = 60_000;

/** Kept at module level, so that coming back to the page shows the same board. */
const chosen = signal(1);

export function Leaderboard() {
  const period = PERIODS[chosen.value] ?? PERIODS[0];
  const { state, retry } = useFetched<Board>(`leaderboard?period=${period.key}`);
  return (
    <>
      <div class="panel board-choice">
        <Choice
          label={t('Period')}
          options={PERIODS.map(({ label }) => t(label))}
          value={chosen.value}
          onChange={(index) => {
            chosen.value = index;
          }}
        />
        <p class="quiet">
          {/* translators: "Play" is the home page's button. */}
          <Trans
            id="The sum of your best five rounds in the rooms that Play opens. Hosted games add to <link>your profile</link>, but are not ranked."
            tags={{ link: (text) => <Link to="profile">{text}</Link> }}
          />
        </p>
      </div>
      {state.value.is === 'here' ? (
        <Places board={state.value.reply} empty={t(period.empty)} />
      ) : (
        <LoadingOrFailed state={state.value} retry={retry} />
      )}
    </>
  );
}

function Places({ board: { entries, you, endsAt }, empty }: { board: Board; empty: string }) {
  if (entries.length === 0) {
    return (
      <div class="panel absence">
        <Portrait who={{ slot: 0, team: 0 }} />
        <PlayPrompt>
          {empty} {t('First place is yours for the taking.')}
        </PlayPrompt>
      </div>
    );
  }
  return (
    <section class="panel stack board">
      <table class="table">
        <thead>
          <tr>
            <th>#</th>
            <th>{t('Lantern')}</th>
            <th class="number wide-only">{t('Level')}</th>
            <th class="number">{t('Rounds')}</th>
            <th class="number">{t('Score')}</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <Place key={entry.rank} entry={entry} own={entry.rank === you?.rank} />
          ))}
          {you && !entries.some(({ rank }) => rank === you.rank) && <Place entry={you} own />}
        </tbody>
      </table>
      {endsAt && <p class="quiet">{endingOf(endsAt)}</p>}
    </section>
  );
}

function Place({ entry, own }: { entry: Entry; own: boolean }) {
  return (
    <tr class={own ? 'you' : undefined}>
      <td>
        <Rank rank={entry.rank} />
      </td>
      <td class="name-cell">
        <span class="who">
          <Portrait who={{ slot: own ? 0 : slotOf(entry.name), team: 0, look: entry.look }} />
          <bdi translate={false}>{entry.name}</bdi>
          {own && <span class="tag">{t('you')}</span>}
        </span>
      </td>
      <td class="number wide-only">{formatNumber(entry.level)}</td>
      <td class="number quiet">
        {formatNumber(entry.rounds)}/{formatNumber(BEST_ROUNDS)}
      </td>
      <th class="number">{formatNumber(entry.score)}</th>
    </tr>
  );
}

/** A profile has no seat to take a colour from, so its name picks one. */
function slotOf(name: string): number {
  return 1 + ([...name].reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % 7);
}

function endingOf(endsAt: number): string {
  const minutes = Math.max(1, Math.round((endsAt - Date.now()) / MINUTE_MS));
  const hours = Math.round(minutes / 60);
  const days = Math.round(hours / 24);
  if (minutes < 90) {
    return t('This board begins afresh in {minutes, plural, one {# minute} other {# minutes}}.', { minutes });
  }
  return hours < 48
    ? t('This board begins afresh in {hours, plural, one {# hour} other {# hours}}.', { hours })
    : t('This board begins afresh in {days, plural, one {# day} other {# days}}.', { days });
}
