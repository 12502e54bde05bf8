// What a local player feels. Unlike the picture it is private, so it can tell a hidden player what the screen must not.

import { WALK_SPEED } from '../../../../shared/motion/motion.ts';
import { EventKind } from '../../../../shared/protocol/protocol.ts';
import type { Scene } from '../../play/scene.ts';

export type Rumble = Required<
  Pick<GamepadEffectParameters, 'duration' | 'strongMagnitude' | 'weakMagnitude'>
>;

const rumble = (duration: number, strongMagnitude: number, weakMagnitude: number): Rumble => ({
  duration,
  strongMagnitude,
  weakMagnitude,
});

export const RUMBLES = {
  seated: rumble(200, 0.3, 0.8),
  snuffed: rumble(450, 1, 1),
  hurt: rumble(180, 0.8, 0.4),
  found: rumble(300, 0, 1),
  reward: rumble(90, 0, 0.5),
  bump: rumble(70, 0.45, 0),
};

export class Feelings {
  #found = false;
  #moving = false;

  /** Returns the strongest thing that has happened to the scene's own lantern. `steering` is whether its stick leans. */
  read({ own, events, cover }: Scene, steering: boolean): Rumble | null {
    if (!own) return null;
    const [wasFound, wasMoving] = [this.#found, this.#moving];
    this.#found = cover.state === 'found';
    this.#moving = Math.hypot(own.vx, own.vy) > WALK_SPEED / 8;
    const has = (field: 'who' | 'whom', ...kinds: EventKind[]) =>
      events.some(
        (each) => each.is === 'event' && each.event[field] === own.id && kinds.includes(each.event.kind),
      );

    if (has('whom', EventKind.Snuffed)) return RUMBLES.snuffed;
    if (has('whom', EventKind.Hit, EventKind.Bite)) return RUMBLES.hurt;
    if (this.#found && !wasFound) return RUMBLES.found;
    if (has('who', EventKind.Hit, EventKind.Banked, EventKind.Charm)) return RUMBLES.reward;
    return cover.state === 'hidden' && steering && wasMoving && !this.#moving ? RUMBLES.bump : null;
  }
}
