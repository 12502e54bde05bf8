// The players whom this user has muted. The list stays in the browser. It holds names, as member ids are reused.

import { type Chat, ChatKind } from '../../../../shared/protocol/protocol.ts';
import { stored } from '../../net/storage.ts';

const MOST_IGNORED = 200;

export const ignored = stored<readonly string[]>('ignored', [], Array.isArray, 'session');

export function toggleIgnored(name: string): void {
  const others = ignored.value.filter((other) => other !== name);
  ignored.value = others.length < ignored.value.length ? others : [...others, name].slice(-MOST_IGNORED);
}

/** True for a line that a member wrote, rather than the room or the operator. */
export function isSpoken(line: Chat): boolean {
  return line.kind < ChatKind.Notice;
}

export function isIgnored(line: Chat): boolean {
  return isSpoken(line) && ignored.value.includes(line.name);
}
