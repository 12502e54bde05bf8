// What the page does, besides showing it, when something happens in the room: sounds, emote bubbles,
// and words for screen readers.

import { effect, untracked } from '@preact/signals';
import { type Chat, ChatKind, Phase } from '../../../../shared/protocol/protocol.ts';
import type { Session } from '../../play/session.ts';
import { renderer, sound } from '../devices.ts';
import { announce, titleUntilSeen } from '../parts/announcer.tsx';
import { isIgnored, isSpoken } from './ignored.ts';
import type { Visit } from './visit.ts';

/** The results screen makes its own announcement. */
const PHASE_NEWS: Partial<Record<Phase, string>> = {
  [Phase.Lobby]: 'You are in the lobby.',
  [Phase.Countdown]: 'Get ready.',
  [Phase.Play]: 'The round is on.',
  [Phase.Paused]: 'The round is paused.',
};

/** Calls back with each line of chat that arrives from now on, until the returned function is called. */
export function onChat(session: Session, callback: (line: Chat & { key: number }) => void): () => void {
  let seen = session.chat.peek().at(-1)?.key ?? -1;
  return session.chat.subscribe((lines) => {
    for (const line of lines.filter(({ key }) => key > seen)) {
      seen = line.key;
      if (!isIgnored(line)) callback(line);
    }
  });
}

export function reactToRoom({ session, readout, you }: Visit): () => void {
  let people = Number.POSITIVE_INFINITY;
  let round = Number.POSITIVE_INFINITY;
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
        announce(shout.text);
      });
    }),
    session.roster.subscribe((roster) => {
      const now = roster?.members.filter((member) => !member.bot).length ?? 0;
      if (now > people) sound.cue('join');
      people = now;
    }),
    // A hidden tab draws nothing and is silent, so its title tells the player that the round has begun.
    session.arena.subscribe((arena) => {
      if (arena && arena.round > round && document.hidden) titleUntilSeen('A round has begun!');
      round = arena?.round ?? round;
    }),
    effect(() => {
      const news = readout.phase.value !== null && PHASE_NEWS[readout.phase.value];
      if (news) untracked(() => announce(news));
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
