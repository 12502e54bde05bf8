// What the HUD tells a player of the round's mode: its goal, their own state, and what they carry.

import { useEffect } from 'preact/hooks';
import { type GameInfo, Phase, RoleState } from '../../../../shared/protocol/protocol.ts';
import { type Message, msg, t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import type { Peril } from '../../play/game.ts';
import { pictureOf } from '../../render/emblems.ts';
import { gameGoal, gameName } from '../game-text.ts';
import { announce } from '../parts/announcer.tsx';
import { EmblemMark } from '../parts/emblem.tsx';
import { Icon } from '../parts/icon.tsx';
import { useIsNew, useTimeout } from '../parts/timeout.ts';
import { useRoom } from '../room/context.ts';
import { HintLine } from './hint-line.tsx';
import { SpectatorBar } from './spectator-bar.tsx';
import './game.css';

/** The goal stays through the countdown, and for at least this long after the player has come into the round. */
const GOAL_MS = 7000;
/** How long the camera stays where the player was put out. */
const LINGER_MS = 2500;

const PERILS: Readonly<Record<Peril, Message>> = {
  night: msg('You are out in the night. Get back into the light!'),
  danger: msg('This ground is dangerous. Get off it!'),
};

const STATES: Readonly<Partial<Record<RoleState, Message>>> = {
  [RoleState.Frozen]: msg('You are frozen, and cannot move yet'),
  [RoleState.Wisp]: msg('You drift on as a wisp. Throw to push the others'),
};

/** The line below the player's lantern, which says one thing: the most pressing. */
export function Advice() {
  const { phase, game } = useRoom().visit.readout;
  const [info, peril] = [game.info.value, game.peril.value];
  const arriving = useIsNew(GOAL_MS) || phase.value === Phase.Countdown;
  const news = peril ? PERILS[peril] : STATES[game.state.value];
  useEffect(() => {
    if (news && phase.peek() === Phase.Play) announce(t(news));
  }, [news]);

  if (info && arriving && !peril) {
    return (
      <div class="hint-line">
        <Goal game={info} />
      </div>
    );
  }
  if (!news) return <HintLine />;
  return (
    <div class="hint-line">
      <p key={news} class={peril ? 'hint peril' : 'hint state'}>
        {peril && <Icon name="moon" />} {t(news)}
      </p>
    </div>
  );
}

export function Goal({ game }: { game: GameInfo }) {
  return (
    <p class="hint goal" dir="auto">
      <b>{gameName(game)}</b> {gameGoal(game)}
    </p>
  );
}

/** An item of the list of statuses. */
export function CarryingStatus() {
  const { visit, session, you } = useRoom();
  const thing = visit.readout.game.things.value.find(({ carrier }) => carrier === you.id);
  const labels = session.panels.value.flatMap((panel) => panel.labels ?? []);
  const label = labels.find(({ name }) => name === thing?.name);
  const name = thing && (label ? serverText(label) : t(pictureOf(thing.emblem).name));
  // translators: The thing is a mode's name for it, such as “Amber flame”.
  const text = name && t('You carry: {thing}', { thing: name });
  useEffect(() => {
    if (!text) return;
    announce(text);
    return () => announce(t('You no longer carry it.'));
  }, [thing?.name]);
  if (!thing) return null;
  return (
    <li class="glass carrying">
      <EmblemMark emblem={thing.emblem} team={thing.team} />
      <b>{text}</b>
    </li>
  );
}

/** Takes the place of the abilities of a player who is out, and may watch the others. */
export function OutBar() {
  const { visit, you } = useRoom();
  useEffect(() => announce(t('You are out')), []);
  useTimeout(LINGER_MS, null, () => {
    if (visit.follow.value === you.id) visit.follow.value = null;
  });
  return <SpectatorBar />;
}
