import { FLARE_PULSES } from '../../../../shared/motion/motion.ts';
import { Flags, Powers } from '../../../../shared/protocol/protocol.ts';
import { scoresSparks } from '../../play/game.ts';
import { charmPicture } from '../../render/pictures.ts';
import { controls, inputDevice } from '../devices.ts';
import { CONDITIONS } from '../lore.ts';
import { Icon } from '../parts/icon.tsx';
import { keepFocus } from '../parts/text-box.tsx';
import { useRoom } from '../room/context.ts';
import { ACTION_NAMES } from './action-names.ts';
import { CoverStatus, DimButton } from './cover.tsx';
import { Dial } from './dial.tsx';
import { CarryingStatus } from './game-advice.tsx';
import './abilities.css';
import { t } from '../../i18n/index.ts';

const POWERS = { throw: Powers.Throw, dash: Powers.Dash, flare: Powers.Flare };
/** Bonuses and bounties are nothing to a mode that is not played for sparks. */
const ABOUT_SPARKS = Flags.BigLoad | Flags.HugeLoad | Flags.Leader;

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
  const lacks = useRoom().visit.readout.game.lacks.value;
  const name = t(ACTION_NAMES[action]);
  const key = inputDevice.value !== 'touch' && controls.value?.labelOf(action).value;
  return (
    <button
      type="button"
      class={`ability ${action}${ready < 1 ? ' waiting' : ''}`}
      disabled={(lacks & POWERS[action]) !== 0}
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
  const { readout } = useRoom().visit;
  const flags = readout.flags.value & ~(scoresSparks(readout.game.info.value) ? 0 : ABOUT_SPARKS);
  if (flags & Flags.Snuffed) return null;
  return (
    <ul class="statuses">
      <CarryingStatus />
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
