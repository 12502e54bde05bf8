import type { Result } from '../api.gen.ts';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { ordinal } from '../text.ts';
import { Invitation } from './states.tsx';

const MOMENT = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

export function History({ results }: { results: Result[] }) {
  return (
    <section class="panel stack">
      <h2>Latest rounds</h2>
      {results.length === 0 ? (
        <Invitation>Finish a round and it will be here. You need no account.</Invitation>
      ) : (
        <table class="table history">
          <thead>
            <tr>
              <th>When</th>
              <th>Place</th>
              <th class="number">Score</th>
              <th class="number wide-only">Stolen</th>
              <th class="number">XP</th>
            </tr>
          </thead>
          <tbody>
            {results.map((result) => (
              <Row key={result.round} result={result} />
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function Row({ result }: { result: Result }) {
  const kind = [result.mode === 'teams' ? 'Teams' : 'Free for all', result.ranked && 'ranked'];
  return (
    <tr>
      <td>
        {MOMENT.format(result.playedAt)}
        <small class="quiet">
          {kind.filter(Boolean).join(' · ')} · <Link to={`replay/${result.round}`}>Watch replay</Link>
        </small>
      </td>
      <td class={result.won ? 'won' : undefined}>
        {result.finished ? (
          `${ordinal(result.place)} of ${result.sides} `
        ) : (
          <span class="quiet">Unfinished</span>
        )}
        {result.won && <Icon name="crown" />}
      </td>
      <th class="number">{result.finished ? result.score : '–'}</th>
      <td class="number wide-only">{result.stolen}</td>
      <td class="number gain">+{result.xp}</td>
    </tr>
  );
}
