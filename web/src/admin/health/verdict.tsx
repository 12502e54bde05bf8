import type { History } from '../../pages/api.gen.ts';
import { nameOf, shownNode } from '../cluster.ts';
import { bytes, millis, whole } from '../format.ts';
import { linkTo } from '../place.ts';
import { PARTS } from './charts.ts';

/** The summary of the server's health: the verdict, the tick budget as a bar, and a few figures. */
export function VerdictPanel({ history, stale }: { history: History; stale: boolean }) {
  const { verdict, budgetMs, samples } = history;
  const level = stale ? 'stuck' : verdict.level;
  const now = samples.at(-1);
  const figures: [string, string][] = now
    ? [
        ['Players', whole(now.players)],
        ['Rooms', whole(now.rooms)],
        ['Sending', `${bytes(now.bytesOut / now.seconds)}/s`],
        ['Tick p99', millis(now.p99TickMs)],
        ['Drift', millis(now.driftMs)],
        ['Delivery', now.deliveryMs ? millis(now.deliveryMs) : '–'],
      ]
    : [];
  return (
    <section class={`panel verdict-panel ${level}`} aria-label="Verdict">
      <div class="stack">
        <h2 aria-live="polite">
          <span class={`lamp ${level}`} />
          {stale ? 'No word from the server' : verdict.headline}
          {shownNode.value && <span class="tag">{nameOf(shownNode.value)}</span>}
        </h2>
        <p>
          {stale ? 'These are the last figures that it sent.' : `${verdict.detail} ${verdict.advice} `}
          {verdict.room && !stale && <a href={linkTo(`rooms/${verdict.room}`)}>Inspect {verdict.room}</a>}
        </p>
        {verdict.warnings?.map((warning) => (
          <p key={warning} class="trouble">
            {warning}
          </p>
        ))}
        <div class="budget" aria-hidden="true">
          {PARTS.map(([part, , colour]) => (
            <span
              key={part}
              style={{
                '--colour': colour,
                width: `${(verdict[part] / budgetMs / Math.max(verdict.load, 1)) * 100}%`,
              }}
            />
          ))}
          {verdict.load > 1 && <i style={{ left: `${100 / verdict.load}%` }} />}
        </div>
        <dl class="key">
          {PARTS.map(([part, name, colour]) => (
            <div key={part} class="area" style={{ '--colour': colour }}>
              <dt>{name}</dt> <dd>{millis(verdict[part])}</dd>
            </div>
          ))}
        </dl>
      </div>
      <dl class="figures">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt> <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
