import { useState } from 'preact/hooks';
import { isolate } from '../../i18n/index.ts';
import type { Standing } from '../../pages/api.gen.ts';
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
];

export function Leaderboard() {
  const [period, setPeriod] = useState('all');
  const standings = usePoll<Standing[]>(`leaderboard?period=${period}`, 10_000);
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
              A player appears here after finishing a ranked round.
            </Empty>
          )
        }
      </Fetched>
    </View>
  );
}

function Row({ standing: { rank, profile, name, score } }: { standing: Standing }) {
  const remove = () =>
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
