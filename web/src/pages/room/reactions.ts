// What the page does, besides showing it, when something happens in the room: sounds, emote bubbles,
// and words for screen readers.

import { effect, untracked } from '@preact/signals';
import { ChatKind, Phase } from '../../../../shared/protocol/protocol.ts';
import { type Message, msg, t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import { isSpoken, onChat } from '../chat/lines.ts';
import { renderer, sound } from '../devices.ts';
import { gameGoal } from '../game-text.ts';
import { announce, titleUntilSeen } from '../parts/announcer.tsx';
import type { Visit } from './visit.ts';

/** The results screen makes its own announcement. */
const PHASE_NEWS: Partial<Record<Phase, Message>> = {
  [Phase.Lobby]: msg('You are in the lobby.'),
  [Phase.Countdown]: msg('Get ready.'),
  [Phase.Play]: msg('The round is on.'),
  [Phase.Paused]: msg('The round is paused.'),
};

export function reactToRoom({ session, readout, you }: Visit): () => void {
  let people = Number.POSITIVE_INFINITY;
  let round = Number.POSITIVE_INFINITY;
  let arriving = true;
  const stops = [
    onChat(session, (line) => {
      if (line.kind === ChatKind.Emote) renderer.peek()?.emote(line.from, Number(line.text));
      if (line.kind === ChatKind.Error || line.kind === ChatKind.Warning) sound.cue('error');
      else if (isSpoken(line) && line.from !== you.peek()?.id) sound.cue('chat');
    }),
    effect(() => {
      const shout = session.shout.value;
      if (!shout) return;
      untracked(() => {
        sound.cue('join');
        announce(serverText(shout));
      });
    }),
    session.roster.subscribe((roster) => {
      const now = roster?.members.filter((member) => !member.bot).length ?? 0;
      if (now > people) sound.cue('join');
      people = now;
    }),
    // A hidden tab draws nothing and is silent, so its title tells the player that the round has begun.
    session.arena.subscribe((arena) => {
      if (arena && arena.round > round && document.hidden) titleUntilSeen(t('A round has begun!'));
      round = arena?.round ?? round;
    }),
    effect(() => {
      const news = readout.phase.value !== null && PHASE_NEWS[readout.phase.value];
      if (!news) return;
      untracked(() => {
        const game = readout.game.info.value;
        const tellsGoal = game && (readout.phase.value === Phase.Countdown || arriving);
        announce(tellsGoal ? `${t(news)} ${gameGoal(game)}` : t(news));
      });
      arriving = false;
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    announce('');
  };
}
