// Who this browser is, as far as rooms need to know.

import { stored } from '../net/storage.ts';
import type { Profile } from './api.gen.ts';
import { api } from './api.ts';

const MOODS =
  'Brave Cosy Dizzy Dusky Fuzzy Jolly Lucky Merry Misty Nimble Plucky Quiet Sleepy Sly Sunny Tiny';
const ANIMALS = 'Badger Beetle Cricket Finch Fox Gecko Hare Heron Mole Newt Otter Owl Robin Snail Toad Wren';

function anyOf(words: string): string | undefined {
  const list = words.split(' ');
  return list[Math.floor(Math.random() * list.length)];
}

export function suggestName(): string {
  return `${anyOf(MOODS)} ${anyOf(ANIMALS)}`;
}

const isText = (value: unknown) => typeof value === 'string';

export const name = stored('name', '', isText);

/** How long the first page waits for the profile's name. */
const RECALL_MS = 1500;

/**
 * Gives a name to a browser that has none stored. Safari deletes storage after a week without a visit and
 * keeps the cookie, and a name made up then would rename the profile. So the profile is asked first.
 */
export async function recallName(): Promise<void> {
  if (name.value) return;
  const madeUp = suggestName();
  const recalled = api<Profile>('profile').then(
    (profile) => {
      if (profile.name && (!name.value || name.value === madeUp)) name.value = profile.name;
    },
    () => {},
  );
  await Promise.race([recalled, new Promise((done) => setTimeout(done, RECALL_MS))]);
  name.value ||= madeUp;
}

/**
 * The secret by which a room knows this browser. It reclaims a seat and the host's role, so it goes into the
 * hello and nowhere else. Plain http has getRandomValues, but no randomUUID.
 */
export const device = stored('device', '', isText);
device.value ||= Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
  byte.toString(16).padStart(2, '0'),
).join('');
