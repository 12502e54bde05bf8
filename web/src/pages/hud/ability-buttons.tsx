// The buttons that throw, dash, flare and dim, each with its cooldown. The HUD and the controller's page share them.

import { FLARE_PULSES } from '../../../../shared/motion/motion.ts';
import { Powers } from '../../../../shared/protocol/protocol.ts';
import type { Action } from '../../controls/bindings.ts';
import type { Controls } from '../../controls/controls.ts';
import type { Button } from '../../controls/input-state.ts';
import { t } from '../../i18n/index.ts';
import { keepFocus } from '../parts/text-box.tsx';
import { ACTION_NAMES } from './action-names.ts';
import { Dial } from './dial.tsx';
import type { Readout } from './readout.ts';
import './ability-buttons.css';

const POWERS = { throw: Powers.Throw, dash: Powers.Dash, flare: Powers.Flare };

interface Props {
  readout: Readout;
  /** Null while there is no lantern to steer. */
  controls: Controls | null;
}

/** `dims` is whether the round has dimming. */
export function AbilityButtons({ dims, ...props }: Props & { dims: boolean }) {
  const { readout } = props;
  const pulses = readout.flareWait.value;
  return (
    <div class="abilities">
      <Ability {...props} action="throw" ready={readout.throw.value} />
      <Ability {...props} action="dash" ready={readout.dash.value} />
      <Ability
        {...props}
        action="flare"
        ready={Math.max(0, 1 - pulses / FLARE_PULSES)}
        note={pulses ? t('{count, plural, one {# pulse} other {# pulses}}', { count: pulses }) : ''}
      />
      {dims && <DimButton {...props} />}
    </div>
  );
}

function keyOf(controls: Controls | null, action: Action): string | undefined {
  return controls?.device.value === 'touch' ? undefined : controls?.labelOf(action).value;
}

function Ability(props: Props & { action: Button; ready: number; note?: string }) {
  const { readout, controls, action, ready, note } = props;
  const press = () => controls?.press(action);
  return (
    <button
      type="button"
      class={`ability ${action}${ready < 1 ? ' waiting' : ''}`}
      disabled={(readout.game.lacks.value & POWERS[action]) !== 0}
      onMouseDown={keepFocus}
      // A second finger fires pointer events but no click, and a keyboard fires only a click, so both are handled.
      onPointerDown={press}
      onClick={(event) => event.detail === 0 && press()}
    >
      <Dial ready={ready} name={t(ACTION_NAMES[action])}>
        {note || keyOf(controls, action)}
      </Dial>
    </button>
  );
}

function DimButton({ readout, controls }: Props) {
  const dim = controls?.dim;
  const ready = readout.dim.value;
  return (
    <button
      type="button"
      class={`ability dim${ready < 1 ? ' waiting' : ''}`}
      disabled={(readout.game.lacks.value & Powers.Dim) !== 0}
      aria-pressed={readout.dimmed.value}
      onMouseDown={keepFocus}
      onPointerDown={({ timeStamp }) => dim?.touch(timeStamp)}
      onPointerUp={({ timeStamp }) => dim?.lift(timeStamp)}
      onContextMenu={(event) => event.preventDefault()}
      onClick={(event) => event.detail === 0 && dim?.flip()}
    >
      <Dial ready={ready} name={t(ACTION_NAMES.dim)}>
        {keyOf(controls, 'dim')}
      </Dial>
    </button>
  );
}
