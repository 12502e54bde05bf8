import { useEffect, useMemo, useState } from 'preact/hooks';
import { urlOf } from '../../pages/router.ts';
import { cluster, onShownNode } from '../cluster.ts';
import { clock, compact } from '../format.ts';
import { Choice } from '../parts/form.tsx';
import { attempt } from '../parts/prompts.tsx';
import { Fetched, View } from '../parts/view.tsx';
import { change } from '../session.ts';
import { Backups } from './backups.tsx';
import { Chart } from './chart.tsx';
import { chartsOf } from './charts.ts';
import './health.css';
import type { History } from '../../pages/api.gen.ts';
import { history, historyError, pointed, RANGES, range, sampleAt } from './history.ts';
import { Nodes } from './nodes.tsx';
import { VerdictPanel } from './verdict.tsx';

const MOST_TICKS_TO_A_BROADCAST = 10;

export function Health() {
  return (
    <View title="Health" hideTitle>
      {cluster.value && <Nodes cluster={cluster.value} />}
      <Fetched from={{ data: history.value, error: historyError.value }}>
        {(data) => <Figures history={data} />}
      </Fetched>
    </View>
  );
}

function Figures({ history }: { history: History }) {
  const charts = useMemo(() => chartsOf(history), [history]);
  return (
    <>
      <VerdictPanel history={history} stale={!!historyError.value} />
      <Backups status={history.backups} />
      <div class="dials">
        <Choice
          legend="Time shown"
          options={RANGES}
          value={range.value}
          onChange={(seconds) => {
            range.value = seconds;
          }}
        />
        <Moment samples={history.samples} />
        <BroadcastRate history={history} />
      </div>
      <div class="charts">
        {charts.map((spec) => (
          <Chart key={spec.title} spec={spec} history={history} />
        ))}
      </div>
      <p class="quiet">
        For other tools: <a href={urlOf('metrics')}>Prometheus metrics</a> and{' '}
        <a href={urlOf('debug/pprof/')}>Go profiles</a>.
      </p>
    </>
  );
}

/** Points at a sample without a mouse. */
function Moment({ samples }: { samples: History['samples'] }) {
  const sample = sampleAt(samples, pointed.value);
  const text = sample && pointed.value !== null ? clock(sample.at) : 'now';
  const point = (index: number) => {
    pointed.value = index < samples.length - 1 ? (samples[index]?.at ?? null) : null;
  };
  useEffect(() => () => point(Number.POSITIVE_INFINITY), []);
  return (
    <label class="row moment">
      <span class="quiet">Figures at</span>
      <input
        type="range"
        max={Math.max(samples.length - 1, 0)}
        value={sample ? samples.indexOf(sample) : 0}
        aria-valuetext={text}
        onInput={(event) => point(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{text}</span>
    </label>
  );
}

/** The rate is sent only on Apply. Otherwise arrow keys would apply every rate that they pass to all players. */
function BroadcastRate({ history: { tickRate, broadcastEvery } }: { history: History }) {
  const [chosen, setChosen] = useState<number | null>(null);
  useEffect(() => setChosen(null), [broadcastEvery]);
  const ticks = chosen ?? broadcastEvery;
  const apply = (event: Event) => {
    event.preventDefault();
    attempt(
      () => change('PUT', onShownNode('broadcast-every'), { ticks }),
      `Players now get ${compact(tickRate / ticks)} frames a second.`,
    );
  };
  return (
    <form class="row" onSubmit={apply}>
      <label class="quiet" for="broadcast-every">
        Broadcast
      </label>
      <select
        id="broadcast-every"
        class="input"
        value={ticks}
        onChange={(event) => setChosen(Number(event.currentTarget.value))}
      >
        {Array.from({ length: MOST_TICKS_TO_A_BROADCAST }, (_, i) => i + 1).map((n) => (
          <option key={n} value={n}>
            {n === 1 ? 'every tick' : `every ${n} ticks`} · {compact(tickRate / n)} Hz
          </option>
        ))}
      </select>
      <button type="submit" class="button small" disabled={ticks === broadcastEvery}>
        Apply
      </button>
    </form>
  );
}
