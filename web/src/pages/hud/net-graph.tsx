import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { stored } from '../../net/storage.ts';
import { renderer } from '../devices.ts';
import { useRoom } from '../room/context.ts';

const REFRESH_MS = 250;
const SPAN_MS = 30_000;
const [WIDTH, HEIGHT] = [240, 56];

export const netGraphShown = stored('netGraph', false, (value) => typeof value === 'boolean');

/** The last half minute of the link: ping and jitter as lines, and a bar for each correction. */
export function NetGraph() {
  const { session } = useRoom();
  const stats = useSignal(session.netStats());
  useEffect(() => {
    const timer = setInterval(() => {
      stats.value = session.netStats();
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [session]);

  const { history, ping, jitter, corrections, delay, lead, bytesIn, bytesOut } = stats.value;
  const top = Math.ceil(Math.max(1, ...history.flatMap((sample) => [sample.ping, sample.jitter])) / 50) * 50;
  const x = (at: number) => WIDTH * (1 - (performance.now() - at) / SPAN_MS);
  const line = (field: 'ping' | 'jitter') =>
    history.map((sample) => `${x(sample.at)},${HEIGHT - 1 - ((HEIGHT - 2) * sample[field]) / top}`).join(' ');
  const bars = history.map((sample) => (sample.corrections ? `M${x(sample.at)} 0V${HEIGHT}` : '')).join('');
  const figures = {
    ping: `${Math.round(ping)} ms`,
    jitter: `${Math.round(jitter)} ms`,
    corrections,
    fps: Math.round(renderer.value?.fps ?? 0),
    delay: `${Math.round(delay)} ms`,
    lead: `${Math.round(lead)} ms`,
    in: `${(bytesIn / 1000).toFixed(1)} kB/s`,
    out: `${(bytesOut / 1000).toFixed(1)} kB/s`,
  };
  return (
    <section class="glass net-graph" aria-label="Net graph" translate={false}>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        <path class="corrections" d={bars} />
        <polyline class="jitter" points={line('jitter')} />
        <polyline class="ping" points={line('ping')} />
        <text x="3" y="11">
          {top} ms · {renderer.value?.kind}
        </text>
      </svg>
      <dl>
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt class={name}>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
