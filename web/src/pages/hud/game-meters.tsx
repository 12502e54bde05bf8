// A mode's meters. On a wide screen they flank the clock, and on any other they are in the mode's panel.

import { type ReadonlySignal, useComputed } from '@preact/signals';
import { STEPS_PER_SECOND } from '../../../../shared/motion/motion.gen.ts';
import { type Meter, MeterStyle, type Panel } from '../../../../shared/protocol/protocol.ts';
import { formatClock, formatNumber, t } from '../../i18n/index.ts';
import { signLabel } from '../../i18n/server.ts';
import { teamColour } from '../../render/palette.ts';
import { Badge } from '../parts/who.tsx';
import { useWatched } from './watched.ts';
import './game.css';

/** More marks than this cannot be counted at a glance, and are shown as a bar. */
const MOST_PIPS = 9;

/** Clocks come and go. */
export function lastingFirst(meters: readonly Meter[]): Meter[] {
  return meters.toSorted(
    (a, b) => Number(a.style === MeterStyle.Clock) - Number(b.style === MeterStyle.Clock),
  );
}

export function FlankingMeters({ of }: { of: ReadonlySignal<readonly Panel[]> }) {
  const meters = of.value.find(({ game }) => game)?.meters ?? [];
  if (meters.length === 0) return null;
  // They are dealt to the two sides in turn, from the clock outwards, so that one more moves none of the others.
  const side = (turn: number) => lastingFirst(meters).filter((_, index) => index % 2 === turn);
  return (
    <div class="hud-meters">
      <Meters meters={side(0).reverse()} />
      <Meters meters={side(1)} />
    </div>
  );
}

export function Meters({ meters }: { meters: readonly Meter[] }) {
  return (
    <dl class="game-meters">
      {meters.map((meter, index) => (
        <div
          key={index}
          class="game-meter"
          style={meter.team > 0 ? { '--meter': teamColour(meter.team) } : undefined}
        >
          <dt>
            {meter.team > 0 && <Badge who={{ slot: 0, team: meter.team }} />}
            <bdi>{signLabel(meter)}</bdi>
          </dt>
          <dd translate={false}>
            <Reading meter={meter} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Reading({ meter: { style, value, max } }: { meter: Meter }) {
  if (style === MeterStyle.Clock) return <Countdown key={value} until={value} />;
  if (max === 0) return <b>{formatNumber(value)}</b>;
  if (style === MeterStyle.Pips && max <= MOST_PIPS) {
    return (
      // translators: Read out for a row of marks, of which some are lit.
      <span class="pips" role="img" aria-label={t('{value} of {max}', { value, max })}>
        {Array.from({ length: max }, (_, n) => (
          <i key={n} class={n < value ? 'lit' : undefined} />
        ))}
      </span>
    );
  }
  return (
    <>
      <bdi dir="ltr">
        <b>{formatNumber(value)}</b>
        <small class="quiet">/{formatNumber(max)}</small>
      </bdi>
      {style !== MeterStyle.Number && (
        <span class="bar" style={{ '--filled': `${Math.min(value / max, 1) * 100}%` }} />
      )}
    </>
  );
}

function Countdown({ until }: { until: number }) {
  const { elapsed } = useWatched().viewing.readout.game;
  const seconds = useComputed(() => Math.max(0, Math.ceil((until - elapsed.value) / STEPS_PER_SECOND)));
  return <b>{formatClock(seconds.value)}</b>;
}
