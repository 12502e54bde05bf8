// What the things in the garden are called and what they do, in the words that the HUD and the guide share.

import { Flags, MothKind, Weather } from '../../../shared/protocol/protocol.ts';
import { STATUSES, type StatusRow } from '../play/charms.gen.ts';
import type { IconName } from './parts/icon.tsx';

export interface Lore {
  name: string;
  effect: string;
}

export const WEATHERS: Readonly<Record<Weather, Lore & { icon: IconName }>> = {
  [Weather.Clear]: { name: 'Clear sky', effect: 'The weather is passing', icon: 'moon' },
  [Weather.Wind]: { name: 'Wind', effect: 'It pushes lanterns and throws', icon: 'wind' },
  [Weather.Fog]: { name: 'Fog', effect: 'Light draws in, and sparks grow thicker', icon: 'fog' },
  [Weather.Rain]: { name: 'Rain', effect: 'It puts out fires and grounds the moths', icon: 'rain' },
  [Weather.Storm]: { name: 'Storm', effect: 'Lightning strikes where the leader stood', icon: 'storm' },
};

export const MOTHS: Readonly<Record<MothKind, Lore>> = {
  [MothKind.Flutter]: { name: 'Flutter', effect: 'Quick and weak' },
  [MothKind.Frostwing]: { name: 'Frostwing', effect: 'Its bite chills' },
  [MothKind.Emperor]: { name: 'Emperor', effect: 'Slow, tough and rich. Bring friends' },
};

/** What the HUD lists under the player's abilities. */
export const CONDITIONS: readonly StatusRow[] = [
  ...STATUSES,
  { id: 'leader', flag: Flags.Leader, name: 'Leader', effect: 'Hits on you spill a bounty' },
];
