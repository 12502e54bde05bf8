// What the browser remembers between visits. Storage may be blocked, full or filled by another
// version, and none of that may stop the game: the value then lasts as long as the page does.

import { type Signal, signal } from '@preact/signals-core';

const PREFIX = 'glimwick.';
const VERSION = 1;

type Where = 'local' | 'session';

/** Even reading `localStorage` throws where storage is blocked, so call this inside a `try`. */
function storageOf(where: Where): Storage {
  return where === 'local' ? localStorage : sessionStorage;
}

function load(key: string, where: Where): unknown {
  try {
    const record = JSON.parse(storageOf(where).getItem(PREFIX + key) ?? 'null');
    return record?.version === VERSION ? record.value : undefined;
  } catch {
    return undefined;
  }
}

function save(key: string, where: Where, value: unknown): void {
  try {
    storageOf(where).setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
  } catch {
    // The value stays in the signal, for as long as the page is open.
  }
}

/** Whether what is stored now will be there after a reload. */
export function canStore(): boolean {
  try {
    localStorage.setItem(`${PREFIX}probe`, '1');
    localStorage.removeItem(`${PREFIX}probe`);
    return true;
  } catch {
    return false;
  }
}

/**
 * A signal that is saved as JSON whenever it is set. A stored value that `isValid` refuses gives
 * way to the fallback, but stays in storage until the player chooses another. A local value follows
 * what other tabs set, so that a stale tab neither acts on an old one nor writes it back.
 */
export function stored<T>(
  key: string,
  fallback: T,
  isValid: (value: unknown) => boolean,
  where: Where = 'local',
): Signal<T> {
  const found = load(key, where);
  const value = signal(found !== undefined && isValid(found) ? (found as T) : fallback);
  let loading = true;
  value.subscribe((next) => {
    if (!loading) save(key, where, next);
  });
  loading = false;
  // Tests load this module where there is no window.
  globalThis.addEventListener?.('storage', (event) => {
    const changed = where === 'local' && event.key === PREFIX + key ? load(key, where) : undefined;
    if (changed === undefined || !isValid(changed)) return;
    loading = true;
    value.value = changed as T;
    loading = false;
  });
  return value;
}
