// The ways in which a player is shown.

import { colourOf, shapeOf } from '../../render/palette.ts';
import { lanternPicture } from '../../render/pictures.ts';

export interface Seat {
  slot: number;
  team: number;
  look?: number;
  seated?: boolean;
}

/** A player's shape, in the player's colour. */
export function Badge({ who }: { who: Seat }) {
  return (
    <svg class="badge" viewBox="-1 -1 2 2" aria-hidden="true">
      <path d={shapeOf(who)} fill={colourOf(who)} />
    </svg>
  );
}

/** Badge and name. A spectator has no badge. */
export function Who({ who }: { who: Seat & { name: string } }) {
  return (
    <span class="who">
      {who.seated !== false && <Badge who={who} />}
      <bdi translate={false}>{who.name}</bdi>
    </span>
  );
}

/** A name within a sentence. Some characters are as wide as a word, so it may be cut short. */
export function Name({ children }: { children: string }) {
  return (
    <bdi class="name" translate={false}>
      {children}
    </bdi>
  );
}

/** A player's lantern, in its own light. */
export function Portrait({ who, mood }: { who: Seat; mood?: 'calm' | 'happy' | 'hurt' }) {
  return (
    <span class="portrait" style={{ '--light': colourOf(who), '--turn': who.slot }}>
      <img src={lanternPicture({ slot: who.slot, team: who.team, look: who.look ?? 0 }, mood)} alt="" />
    </span>
  );
}
