// The names that are offered to a player who has not typed one.

import { MAX_NAME_LENGTH } from '../../../shared/protocol/protocol.ts';
import { msg, t } from '../i18n/index.ts';
import { clip } from './text.ts';

/* translators: Makes friendly names for players. One word is drawn from each (a|b|c), and the rest is kept, so
   order the brackets as your language does, with or without a space. Separate several patterns with ";", such as
   one for each gender: "(Zorro|Sapo) (Listo|Pillo);(Nutria|Liebre) (Lista|Pilla)". Choose your own animals and
   adjectives, none of them an insult. No name may be longer than 16 characters, the space included. */
const PATTERNS = msg(
  '(Brave|Cosy|Dizzy|Dusky|Fuzzy|Jolly|Lucky|Merry|Misty|Nimble|Plucky|Quiet|Sleepy|Sly|Sunny|Tiny) (Badger|Beetle|Cricket|Finch|Fox|Gecko|Hare|Heron|Mole|Newt|Otter|Owl|Robin|Snail|Toad|Wren)',
);

/** One of the names that the patterns describe. `random` gives numbers from 0 up to 1. */
export function suggestName(patterns = t(PATTERNS), random = Math.random): string {
  const anyOf = (items: string[]) => items[Math.floor(random() * items.length)]?.trim() ?? '';
  const name = anyOf(patterns.split(';')).replace(/\((.*?)\)/g, (_, words: string) =>
    anyOf(words.split('|')),
  );
  return clip(name, MAX_NAME_LENGTH).trim();
}
