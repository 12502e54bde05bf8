import { signal } from '@preact/signals';
import type { Board, Entry } from '../api.gen.ts';
import { Choice } from '../parts/fields.tsx';
import { Link } from '../parts/link.tsx';
import { Portrait } from '../parts/who.tsx';
import { count } from '../text.ts';
import { useRecord } from './records.ts';
import { Invitation, LoadingOrFailed } from './states.tsx';
import './leaderboard.css';

const PERIODS = [
  { key: 'today', label: 'Today', empty: 'Nobody has a ranked round today.' },
  { key: 'week', label: 'This week', empty: 'Nobody has a ranked round this week.' },
  { key: 'all', label: 'All time', empty: 'Nobody has a ranked round yet.' },
] as const;

const BEST_ROUNDS = 5;
const MINUTE_MS = 60_000;

/** Kept at module level, so that coming back to the page shows the same board. */
const chosen = signal(1);

export function Leaderboard() {
  const period = PERIODS[chosen.value] ?? PERIODS[0];
  const { state, retry } = useRecord<Board>(`leaderboard?period=${period.key}`);
  return (
    <>
      <div class="panel board-choice">
        <Choice
          label="Period"
          options={PERIODS.map(({ label }) => label)}
          value={chosen.value}
          onChange={(index) => {
            chosen.value = index;
          }}
        />
        <p class="quiet">
          The sum of your best five rounds in the rooms that Play opens. Hosted games add to{' '}
          <Link to="profile">your profile</Link>, but are not ranked.
        </p>
      </div>
      {state.value.is === 'here' ? (
        <Places board={state.value.reply} empty={period.empty} />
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
        <Invitation>{empty} First place is yours for the taking.</Invitation>
      </div>
    );
  }
  return (
    <section class="panel stack board">
      <table class="table">
        <thead>
          <tr>
            <th>#</th>
            <th>Lantern</th>
            <th class="number wide-only">Level</th>
            <th class="number">Rounds</th>
            <th class="number">Score</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <Place key={entry.rank} entry={entry} own={entry.rank === you?.rank} />
          ))}
          {you && !entries.some(({ rank }) => rank === you.rank) && <Place entry={you} own />}
        </tbody>
      </table>
      {endsAt && <p class="quiet">This board begins afresh in {timeUntil(endsAt)}.</p>}
    </section>
  );
}

function Place({ entry, own }: { entry: Entry; own: boolean }) {
  const medal = entry.rank >= 1 && entry.rank <= 3;
  return (
    <tr class={own ? 'you' : undefined}>
      <td>
        <span class={medal ? `rank medal-${entry.rank}` : 'rank'}>{entry.rank || '–'}</span>
      </td>
      <td class="name-cell">
        <span class="who">
          <Portrait who={{ slot: own ? 0 : slotOf(entry.name), team: 0, look: entry.look }} />
          <bdi translate={false}>{entry.name}</bdi>
          {own && <span class="tag">you</span>}
        </span>
      </td>
      <td class="number wide-only">{entry.level}</td>
      <td class="number quiet">
        {entry.rounds}/{BEST_ROUNDS}
      </td>
      <th class="number">{entry.score.toLocaleString()}</th>
    </tr>
  );
}

/** A profile has no seat to take a colour from, so its name picks one. */
function slotOf(name: string): number {
  return 1 + ([...name].reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % 7);
}

function timeUntil(moment: number): string {
  const minutes = Math.max(1, Math.round((moment - Date.now()) / MINUTE_MS));
  if (minutes < 90) return count(minutes, 'minute');
  const hours = Math.round(minutes / 60);
  return hours < 48 ? count(hours, 'hour') : count(Math.round(hours / 24), 'day');
}
