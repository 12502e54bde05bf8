// What the netcode gives the renderer, the sound and the HUD on each animation frame: the world as this player
// should see it now. Distances are in motion's units, and times in steps, with fractions.

import type {
  Arena,
  Beacon,
  Event,
  Garden,
  Lantern,
  Member,
  Moth,
  Phase,
  Role,
  Spark,
  ThrowKind,
} from '../../../shared/protocol/protocol.ts';

/** Distance for each step. */
export interface Velocity {
  vx: number;
  vy: number;
}

export interface SceneLantern extends Lantern, Velocity {
  member: Member;
  /** What the round's mode has made of it, if anything. */
  role?: Role;
}

export interface SceneMoth extends Moth, Velocity {}

export interface SceneThrow extends Velocity {
  /** Stays the same while the throw is in the air. */
  key: number;
  owner: number;
  x: number;
  y: number;
  kind: ThrowKind;
}

export interface SceneSpark extends Spark {
  /** Where it flew from, relative to where it lies. Both are 0 for a spark that did not fly. */
  fromX: number;
  fromY: number;
  /** Steps since it appeared, or Infinity for one that came in a snapshot. */
  age: number;
}

/** An event to show with effects and sound. The player's own come from prediction, at once. */
export type SceneEvent =
  | { is: 'event'; event: Event }
  | { is: 'threw'; who: number; x: number; y: number; kind: ThrowKind }
  | { is: 'dashed'; who: number; x: number; y: number }
  | { is: 'gathered'; who: number; spark: Spark }
  | { is: 'pulse' };

/** How long until each action is ready: steps for a dash and a throw, pulses for a flare. */
export interface Cooldowns {
  dash: number;
  throw: number;
  flare: number;
}

/**
 * How the own lantern stands towards the dark. The last three are for one that tries to hide, and that everybody sees:
 * by a beacon or a lamp, in a glimmer or after a pickup, and after it has acted or been hit.
 */
export type CoverState = 'open' | 'fading' | 'hidden' | 'found' | 'floodlit' | 'glimpsed' | 'givenAway';

export interface Cover {
  state: CoverState;
  /** Whether the shutters are closed. Tall grass hides a lantern with them open. */
  closed: boolean;
  mayDim: boolean;
  /** The steps until it can hide again. */
  wait: number;
}

export const NO_COVER: Readonly<Cover> = { state: 'open', closed: false, mayDim: false, wait: 0 };

export interface Scene {
  /** The same object until the arena is made anew. */
  arena: Arena;
  garden: Garden;
  phase: Phase;
  /** These three are as in a Frame, but interpolated. */
  wait: number;
  elapsed: number;
  left: number;
  /** The player's own lantern, which is in `lanterns` too; null for a spectator. */
  own: SceneLantern | null;
  cooldowns: Cooldowns;
  cover: Cover;
  /** Those that the player sees. One with the flag `hidden` is seen by some only, or is in a replay. */
  lanterns: SceneLantern[];
  /** Those whose lanterns are hidden from the player. Nothing is known of where they are. */
  unseen: readonly Member[];
  throws: SceneThrow[];
  moths: SceneMoth[];
  sparks: SceneSpark[];
  /** The events since the previous scene. Each appears in one scene only. */
  events: SceneEvent[];
}

/** Whether two lanterns can hit each other: the server's `Lantern.Foe`. */
export function areFoes(a: SceneLantern, b: SceneLantern): boolean {
  return a.id !== b.id && (a.member.team === 0 || a.member.team !== b.member.team);
}

/** Whether a beacon's next place has been announced. */
export function isMoving(beacon: Beacon): boolean {
  return beacon.nextX !== beacon.x || beacon.nextY !== beacon.y;
}
