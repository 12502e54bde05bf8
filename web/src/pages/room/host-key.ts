// The secrets in the hosts' links to reserved rooms. They are kept in the browser, so that the address bar,
// which is what people copy and project, never shows one.

import { stored } from '../../storage/stored.ts';
import { cleanCode } from './code.ts';

const MOST_KEPT = 40;

export interface HostKey {
  code: string;
  key: string;
}

/** Newest first. */
export const hostKeys = stored<HostKey[]>(
  'hostKeys',
  [],
  (value) =>
    Array.isArray(value) &&
    value.every((each) => typeof each?.code === 'string' && typeof each.key === 'string'),
);

export function hostKeyFor(code: string): string {
  return hostKeys.value.find((each) => each.code === code)?.key ?? '';
}

/** Keeps the key in a link, and returns whether it had one. A link that was cut short does not replace a whole key. */
export function keepHostKey(link: string): boolean {
  const key = /#host=(\w{1,64})/.exec(link)?.[1];
  const code = cleanCode(link);
  if (!key) return false;
  if (key.length >= hostKeyFor(code).length)
    hostKeys.value = [{ code, key }, ...hostKeys.value.filter((each) => each.code !== code)].slice(
      0,
      MOST_KEPT,
    );
  return true;
}

/** Moves a key from the address bar into storage, and returns whether there was one. */
export function takeHostKey(): boolean {
  if (!keepHostKey(location.href)) return false;
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}
