// Who this browser is, as far as rooms need to know.

import { stored } from '../net/storage.ts';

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

/** A string that is generated on the first visit, and stored. */
function kept(key: string, make: () => string) {
  const value = stored(key, '', (found) => typeof found === 'string');
  value.value ||= make();
  return value;
}

export const name = kept('name', suggestName);

/** The secret by which a room knows its creator. Plain http has getRandomValues, but no randomUUID. */
export const device = kept('device', () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  ),
);
