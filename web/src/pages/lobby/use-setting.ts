import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { useTimeout } from '../parts/timeout.ts';
import { useRoom } from '../room/context.ts';

/** A slider makes dozens of changes a second, and commands are rate-limited. */
const SEND_EVERY_MS = 150;
/** After this the server's value is shown again, which undoes a change that it refused. */
const ECHO_MS = 2000;

/**
 * A room setting with an optimistic update: the host sees the choice before the server confirms it. The first
 * change is sent without delay, and the last one always.
 */
export function useSetting<T>(name: string, actual: T, spell: (value: T) => string = String) {
  const { session } = useRoom();
  const chosen = useSignal<T | null>(null);
  const sending = useRef<{ resting: boolean; next: string | null }>({ resting: false, next: null });

  useTimeout(ECHO_MS, chosen.value, () => {
    chosen.value = null;
  });

  const flush = () => {
    const { next } = sending.current;
    sending.current = { resting: next !== null, next: null };
    if (next === null) return;
    session.command('set', 0, `${name} ${next}`);
    setTimeout(flush, SEND_EVERY_MS);
  };

  return {
    value: chosen.value ?? actual,
    onChange(value: T): void {
      chosen.value = value;
      sending.current.next = spell(value);
      if (!sending.current.resting) flush();
    },
  };
}
