// The chat log, kept through a reload. The server sends no history. Session storage ends with the tab, and
// whispers with it.

import type { ChatLine, Session } from '../../play/session.ts';
import { stored } from '../../storage/stored.ts';

interface Log {
  code: string;
  lines: readonly ChatLine[];
}

const log = stored<Log | null>(
  'chat',
  null,
  (value) => Array.isArray((value as Log | null)?.lines),
  'session',
);

export function keptChat(code: string): readonly ChatLine[] {
  const kept = log.peek();
  return kept?.code === code ? kept.lines : [];
}

export function keepChat(session: Session): void {
  session.chat.subscribe((lines) => {
    const code = session.welcome.peek()?.code;
    if (code) log.value = { code, lines };
  });
}

export function forgetChat(): void {
  log.value = null;
}
