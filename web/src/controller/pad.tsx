// The controller in a round: the state of the own lantern, the buttons and the sticks.

import { Flags, MAX_FLAME, Phase, RoleState } from '../../../shared/protocol/protocol.ts';
import { formatClock, formatNumber, formatOrdinal, t } from '../i18n/index.ts';
import { columnText } from '../pages/game-text.ts';
import { AbilityButtons } from '../pages/hud/ability-buttons.tsx';
import { CoverStatus } from '../pages/hud/cover.tsx';
import { rank } from '../pages/hud/ranking.ts';
import { controls, surface } from './controls.ts';
import type { RoomProps } from './room.tsx';
import './pad.css';

const holdSurface = (holder: HTMLElement | null) => holder?.append(surface);

export function Pad(room: RoomProps) {
  const { visit, session } = room;
  return (
    <div class="pad">
      <Gauges {...room} />
      <ul class="pad-state" aria-live="polite">
        <State {...room} />
      </ul>
      <AbilityButtons readout={visit.readout} controls={controls} dims={!!session.arena.value?.light} />
      <div class="pad-sticks" ref={holdSurface}>
        <Captions />
      </div>
    </div>
  );
}

const DIRECTIONS = ['up', 'left', 'down', 'right'] as const;

/** What the sticks do, or without touch what steers in their place. */
function Captions() {
  // translators: Under the stick that steers the lantern. A verb.
  const steer = t('Steer');
  if (controls.device.value !== 'touch') {
    const keys = new Set(DIRECTIONS.map((action) => controls.labelOf(action).value));
    return (
      <p class="pad-keys row">
        {steer}
        {[...keys].map((key) => (
          <kbd key={key}>{key}</kbd>
        ))}
      </p>
    );
  }
  return (
    <p class="pad-captions">
      <span>{steer}</span>
      {/* translators: Under the stick that throws when it is let go. Keep it short. */}
      <span>{t('Aim and let go')}</span>
    </p>
  );
}

function Gauges({ visit, session, roster, you }: RoomProps) {
  const { readout, flame, carried } = visit;
  const own = rank(roster, session.sync.value).find(({ member }) => member.id === you.id);
  return (
    <dl class="gauges">
      <div>
        {/* translators: A noun: the sparks that the player's lantern carries. */}
        <dt>{t('Load')}</dt>
        <dd>{formatNumber(carried.value)}</dd>
      </div>
      <div>
        {/* translators: A lantern's health. */}
        <dt id="flame">{t('Flame')}</dt>
        <dd>
          <meter
            aria-labelledby="flame"
            max={MAX_FLAME}
            low={MAX_FLAME / 3}
            optimum={MAX_FLAME}
            value={flame.value}
          />
        </dd>
      </div>
      <div>
        <dt>{formatOrdinal(own?.place ?? 1)}</dt>
        <dd>{columnText(readout.game.info.value, own?.score ?? 0)}</dd>
      </div>
      <div>
        <dt>{t('Time left')}</dt>
        <dd>{formatClock(readout.left.value)}</dd>
      </div>
    </dl>
  );
}

/** The one thing that most explains why the lantern does what it does. */
function State({ visit: { readout } }: RoomProps) {
  const [phase, role] = [readout.phase.value, readout.game.state.value];
  if (phase === Phase.Paused) return <li>{t('Paused')}</li>;
  if (phase === Phase.Countdown) return <li>{t('Get ready.')}</li>;
  if (role === RoleState.Out) return <li>{t('You are out')}</li>;
  if (role === RoleState.Frozen) return <li>{t('You are frozen, and cannot move yet')}</li>;
  if (role === RoleState.Wisp) return <li>{t('You drift on as a wisp. Throw to push the others')}</li>;
  if (readout.flags.value & Flags.Snuffed) return <li>{t('Snuffed!')}</li>;
  return <CoverStatus state={readout.cover.value} />;
}
