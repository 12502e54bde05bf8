import { FLARE_PULSES } from '../../../../shared/motion/motion.ts';
import { Flags } from '../../../../shared/protocol/protocol.ts';
import { charmPicture } from '../../render/pictures.ts';
import { controls, inputDevice } from '../devices.ts';
import { CONDITIONS } from '../lore.ts';
import { Icon } from '../parts/icon.tsx';
import { keepFocus } from '../parts/text-box.tsx';
import { useRoom } from '../room/context.ts';
import { ACTION_NAMES } from './action-names.ts';
import { CoverStatus, DimButton } from './cover.tsx';
import { Dial } from './dial.tsx';
import './abilities.css';
import { t } from '../../i18n/index.ts';

export function Abilities() {
  const { readout, session } = useRoom().visit;
  const pulses = readout.flareWait.value;
  return (
    <div class="abilities">
      <Ability action="throw" ready={readout.throw.value} />
      <Ability action="dash" ready={readout.dash.value} />
      <Ability
        action="flare"
        ready={Math.max(0, 1 - pulses / FLARE_PULSES)}
        note={pulses ? t('{count, plural, one {# pulse} other {# pulses}}', { count: pulses }) : ''}
      />
      {session.arena.value?.light && <DimButton />}
    </div>
  );
}

function Ability({
  action,
  ready,
  note,
}: {
  action: 'throw' | 'dash' | 'flare';
  ready: number;
  note?: string;
}) {
  const press = () => controls.value?.press(action);
  const name = t(ACTION_NAMES[action]);
  const key = inputDevice.value !== 'touch' && controls.value?.labelOf(action).value;
  return (
    <button
      type="button"
      class={`ability ${action}${ready < 1 ? ' waiting' : ''}`}
      onMouseDown={keepFocus}
      // A second finger fires pointer events but no click, and a keyboard fires only a click, so both are handled.
      onPointerDown={press}
      onClick={(event) => event.detail === 0 && press()}
    >
      <Dial ready={ready} name={name}>
        {note || key}
      </Dial>
    </button>
  );
}

/** What is affecting the player's lantern, and how. */
export function Statuses() {
  const flags = useRoom().visit.readout.flags.value;
  if (flags & Flags.Snuffed) return null;
  return (
    <ul class="statuses">
      <CoverStatus />
      {CONDITIONS.filter(({ flag }) => flags & flag).map(({ id, flag, name, effect, charm }) => (
        <li key={id} class={`glass ${id}`}>
          {charm && <img src={charmPicture(charm)} alt="" />}
          {flag === Flags.Leader && <Icon name="crown" />}
          <b>{t(name)}</b>
          <span class="quiet">{t(effect)}</span>
        </li>
      ))}
    </ul>
  );
}
