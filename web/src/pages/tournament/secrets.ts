// What makes this browser a tournament's organiser, or one of its entrants. Every tab shares it.

import { stored } from '../../storage/stored.ts';

export interface Secrets {
  code: string;
  /** The organiser's. */
  key?: string;
  /** It is stored before the check-in is sent, so that a repeat is the same check-in. */
  pass?: string;
  /** The entrant's number, once the server has given one. */
  number?: number;
}

/** How many tournaments are remembered. */
const KEPT = 40;

const all = stored<Secrets[]>(
  'tournaments',
  [],
  (value) => Array.isArray(value) && value.every((entry) => typeof entry?.code === 'string'),
);

export function secretsOf(code: string): Secrets {
  return all.value.find((entry) => entry.code === code) ?? { code };
}

export function keepSecrets(code: string, more: Partial<Secrets>): void {
  const others = all.peek().filter((entry) => entry.code !== code);
  all.value = [{ ...secretsOf(code), ...more }, ...others].slice(0, KEPT);
}

/** Takes the key out of an organiser's link, so that the address bar can be shown or copied. */
export function takeKeyFromAddress(code: string): void {
  const key = /^#([A-Z2-7]{26})$/.exec(location.hash)?.[1];
  if (!key) return;
  if (!secretsOf(code).key) keepSecrets(code, { key });
  history.replaceState(null, '', location.pathname + location.search);
}
