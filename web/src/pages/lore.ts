// What the things in the garden are called and what they do, in the words that the HUD and the guide share.

import { Charm, Flags, MothKind, Weather } from '../../../shared/protocol/protocol.ts';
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

export interface Status extends Lore {
  flag: number;
  /** The charm that gives it, if one does. */
  charm?: Charm;
}

export const STATUSES: readonly Status[] = [
  { flag: Flags.Burning, name: 'Burning', effect: 'You lose flame on each pulse' },
  { flag: Flags.Chilled, name: 'Chilled', effect: 'You are slowed' },
  { flag: Flags.Shielded, charm: Charm.Shield, name: 'Shield', effect: 'It absorbs harm' },
  { flag: Flags.Mending, charm: Charm.Mend, name: 'Mend', effect: 'You heal on each pulse' },
  { flag: Flags.Magnet, charm: Charm.Magnet, name: 'Magnet', effect: 'You gather from afar' },
  { flag: Flags.Ember, charm: Charm.Ember, name: 'Ember', effect: 'Your throws burn' },
  { flag: Flags.Frost, charm: Charm.Frost, name: 'Frost', effect: 'Your throws chill' },
  { flag: Flags.Leader, name: 'Leader', effect: 'Hits on you spill a bounty' },
];
