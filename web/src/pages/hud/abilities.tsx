import { Flags } from '../../../../shared/protocol/protocol.ts';
import { scoresSparks } from '../../play/game.ts';
import { charmPicture } from '../../render/pictures.ts';
import { controls } from '../devices.ts';
import { CONDITIONS } from '../lore.ts';
import { Icon } from '../parts/icon.tsx';
import { useRoom } from '../room/context.ts';
import { AbilityButtons } from './ability-buttons.tsx';
import { CoverStatus } from './cover.tsx';
import { CarryingStatus } from './game-advice.tsx';
import './abilities.css';
import { t } from '../../i18n/index.ts';

/** Bonuses and bounties are nothing to a mode that is not played for sparks. */
const ABOUT_SPARKS = Flags.BigLoad | Flags.HugeLoad | Flags.Leader;

export function Abilities() {
  const { readout, session } = useRoom().visit;
  return <AbilityButtons readout={readout} controls={controls.value} dims={!!session.arena.value?.light} />;
}

/** What is affecting the player's lantern, and how. */
export function Statuses() {
  const { readout } = useRoom().visit;
  const flags = readout.flags.value & ~(scoresSparks(readout.game.info.value) ? 0 : ABOUT_SPARKS);
  if (flags & Flags.Snuffed) return null;
  return (
    <ul class="statuses">
      <CarryingStatus />
      <CoverStatus state={readout.cover.value} />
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
