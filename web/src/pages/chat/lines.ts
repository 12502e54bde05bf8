// Which lines of chat the player is shown, and which of them at once.

import { type Chat, ChatKind } from '../../../../shared/protocol/protocol.ts';
import type { ChatLine, Session } from '../../play/session.ts';
import { stored } from '../../storage/stored.ts';

const MOST_IGNORED = 200;

/** The people whom this player has muted. A person's number outlasts names and ids, and differs from room to room. */
const ignored = stored<readonly number[]>('ignoredPeople', [], Array.isArray);

export function toggleIgnored({ person }: { person: number }): void {
  const others = ignored.value.filter((other) => other !== person);
  ignored.value = others.length < ignored.value.length ? others : [...others, person].slice(-MOST_IGNORED);
}

/** For a member, or for a line by its speaker. */
export function isIgnored({ person }: { person: number }): boolean {
  return ignored.value.includes(person);
}

/** True for a line that a member wrote, rather than the room or the operator. */
export function isSpoken(line: Chat): boolean {
  return line.kind < ChatKind.Notice;
}

/** True for a line that must not be missed. */
export function isAlert({ kind, urgent }: Chat): boolean {
  return urgent || kind === ChatKind.Error || kind === ChatKind.Warning || kind === ChatKind.Announcement;
}

/**
 * What a line says of a text that the member `you` has just sent with a command, or null if it is about something
 * else. The room answers a report or a renaming with a notice, and anything spoken with the line itself.
 */
export function answerTo(verb: string, line: Chat, you: number): 'taken' | 'refused' | null {
  if (line.kind === ChatKind.Error) return 'refused';
  const taken =
    verb === 'report' || verb === 'rename'
      ? line.kind === ChatKind.Notice
      : isSpoken(line) && line.from === you;
  return taken ? 'taken' : null;
}

/** Calls back with each line of chat that arrives from now on, until the returned function is called. */
export function onChat(session: Session, callback: (line: ChatLine) => void): () => void {
  let seen = session.chat.peek().at(-1)?.key ?? -1;
  return session.chat.subscribe((lines) => {
    for (const line of lines.filter(({ key }) => key > seen)) {
      seen = line.key;
      if (!isIgnored(line)) callback(line);
    }
  });
}
