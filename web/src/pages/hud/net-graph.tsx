import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { formatNumber, msg, t } from '../../i18n/index.ts';
import { stored } from '../../storage/stored.ts';
import { renderer } from '../devices.ts';
import { useRoom } from '../room/context.ts';

const REFRESH_MS = 250;
const SPAN_MS = 30_000;
const [WIDTH, HEIGHT] = [240, 56];

export const netGraphShown = stored('netGraph', false, (value) => typeof value === 'boolean');

const NAMES = {
  // translators: In the net graph, very short: the round trip to the server.
  ping: msg('ping'),
  // translators: In the net graph, very short: how much the ping varies.
  jitter: msg('jitter'),
  // translators: In the net graph, very short: how often the server corrected the player’s position.
  corrections: msg('corrections'),
  // translators: In the net graph, very short: frames a second.
  fps: msg('fps'),
  // translators: In the net graph, very short: how far in the past others are drawn.
  delay: msg('delay'),
  // translators: In the net graph, very short: how far ahead of the server the player runs.
  lead: msg('lead'),
  // translators: In the net graph, very short: data received.
  in: msg('in'),
  // translators: In the net graph, very short: data sent.
  out: msg('out'),
};

export function milliseconds(value: number): string {
  return formatNumber(Math.round(value), { style: 'unit', unit: 'millisecond' });
}

function rate(bytes: number): string {
  return formatNumber(bytes / 1000, {
    style: 'unit',
    unit: 'kilobyte-per-second',
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
}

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
    ping: milliseconds(ping),
    jitter: milliseconds(jitter),
    corrections,
    fps: Math.round(renderer.value?.fps ?? 0),
    delay: milliseconds(delay),
    lead: milliseconds(lead),
    in: rate(bytesIn),
    out: rate(bytesOut),
  };
  return (
    <section class="glass net-graph" aria-label={t('Net graph')} translate={false}>
      <svg direction="ltr" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        <path class="corrections" d={bars} />
        <polyline class="jitter" points={line('jitter')} />
        <polyline class="ping" points={line('ping')} />
        <text x="3" y="11">
          {milliseconds(top)} · {renderer.value?.kind}
        </text>
      </svg>
      <dl>
        {(Object.keys(figures) as (keyof typeof figures)[]).map((name) => (
          <div key={name}>
            <dt class={name}>{t(NAMES[name])}</dt>
            <dd>{figures[name]}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
