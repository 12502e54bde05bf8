import { useState } from 'preact/hooks';
import { isolate } from '../../i18n/index.ts';
import type { DailyScore, Standing } from '../../pages/api.gen.ts';
import { whole } from '../format.ts';
import { Choice } from '../parts/form.tsx';
import { ask } from '../parts/prompts.tsx';
import { RowButton } from '../parts/row-button.tsx';
import { Empty, Fetched, ProfileId, View } from '../parts/view.tsx';
import { usePoll } from '../poll.ts';
import { change } from '../session.ts';
import { askBan } from './ban-form.tsx';

const PERIODS: [string, string][] = [
  ['today', 'Today'],
  ['week', 'This week'],
  ['all', 'All time'],
  ['daily', 'Daily garden'],
  ['daily-before', 'Yesterday’s garden'],
];

const DAY_MS = 86_400_000;

function pathOf(period: string): string {
  if (period === 'daily-before')
    return `daily?day=${new Date(Date.now() - DAY_MS).toISOString().split('T')[0]}`;
  return period === 'daily' ? period : `leaderboard?period=${period}`;
}

export function Leaderboard() {
  const [period, setPeriod] = useState('all');
  const standings = usePoll<(Standing | DailyScore)[]>(pathOf(period), 10_000);
  return (
    <View
      title="Leaderboard"
      tools={<Choice legend="Period" options={PERIODS} value={period} onChange={setPeriod} />}
    >
      <Fetched from={standings}>
        {(all) =>
          all.length ? (
            <div class="panel">
              <table class="table">
                <thead>
                  <tr>
                    <th scope="col">Rank</th>
                    <th scope="col">Player</th>
                    <th scope="col" class="number">
                      Score
                    </th>
                    <th scope="col">
                      <span class="unseen">Actions</span>
                    </th>
                  </tr>
                </thead>
                <tbody>
                  {all.map((standing) => (
                    <Row key={standing.profile} standing={standing} />
                  ))}
                </tbody>
              </table>
            </div>
          ) : (
            <Empty title="Nobody is on this board">
              A player appears here after finishing a ranked round, or a try of the daily garden.
            </Empty>
          )
        }
      </Fetched>
    </View>
  );
}

function Row({ standing }: { standing: Standing | DailyScore }) {
  const { rank, profile, name, score } = standing;
  const removeFromDay = (day: string) =>
    ask({
      title: `Remove ${isolate(name)}?`,
      verb: 'Remove from this board',
      danger: true,
      children: (
        <p>Their best try of {day} goes, which cannot be undone. A later one counts unless you ban them.</p>
      ),
      run: () => change('DELETE', `daily/${day}/${profile}`).then(() => `${isolate(name)} is off the board.`),
    });
  const remove = () => ('day' in standing ? removeFromDay(standing.day) : removeEverywhere());
  const removeEverywhere = () =>
    ask({
      title: `Remove ${isolate(name)}?`,
      verb: 'Remove from every board',
      danger: true,
      children: (
        <p>
          Their rounds so far stop counting, which cannot be undone. They keep their level, and new rounds
          count again unless you ban them.
        </p>
      ),
      run: () =>
        change('DELETE', `leaderboard/${profile}`).then(() => `${isolate(name)} is off the leaderboards.`),
    });
  return (
    <tr>
      <td>{rank}</td>
      <td class="name-cell">
        <span class="who">
          <bdi>{name}</bdi>
        </span>
        <small class="quiet below">
          <ProfileId id={profile} />
        </small>
      </td>
      <td class="number">{whole(score)}</td>
      <td>
        <div class="row">
          <RowButton label={`Remove ${name}`} onClick={remove}>
            Remove
          </RowButton>
          <RowButton label={`Ban ${name}`} danger onClick={() => askBan({ name, profile, address: '' })}>
            Ban
          </RowButton>
        </div>
      </td>
    </tr>
  );
}
