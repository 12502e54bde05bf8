// What the things in the garden are called and what they do, in the words that the HUD and the guide share.

import { Flags, Weather } from '../../../shared/protocol/protocol.ts';
import { type Message, msg } from '../i18n/index.ts';
import { STATUSES, type StatusRow } from '../play/charms.gen.ts';
import type { IconName } from './parts/icon.tsx';

export interface Lore {
  name: Message;
  effect: Message;
}

export const WEATHERS: Readonly<Record<Weather, Lore & { icon: IconName }>> = {
  [Weather.Clear]: { name: msg('Clear sky'), effect: msg('The weather is passing'), icon: 'moon' },
  [Weather.Wind]: { name: msg('Wind'), effect: msg('It pushes lanterns and throws'), icon: 'wind' },
  [Weather.Fog]: { name: msg('Fog'), effect: msg('Light draws in, and sparks grow thicker'), icon: 'fog' },
  [Weather.Rain]: { name: msg('Rain'), effect: msg('It puts out fires and grounds the moths'), icon: 'rain' },
  [Weather.Storm]: {
    name: msg('Storm'),
    effect: msg('Lightning strikes where the leader stood'),
    icon: 'storm',
  },
};

/** What the HUD lists under the player's abilities. */
export const CONDITIONS: readonly StatusRow[] = [
  ...STATUSES,
  { id: 'leader', flag: Flags.Leader, name: msg('Leader'), effect: msg('Hits on you spill a bounty') },
  { id: 'greed', flag: Flags.BigLoad, name: msg('Big load'), effect: msg('It banks with a quarter on top') },
  {
    id: 'greed huge',
    flag: Flags.HugeLoad,
    name: msg('Huge load'),
    effect: msg('It banks with a half on top'),
  },
];
