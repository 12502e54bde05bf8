// What the player feels, whose eyes are on the shared screen: what a gamepad there does, and the start of play.

import { Phase } from '../../../shared/protocol/protocol.ts';
import { Feelings, RUMBLES } from '../pages/screen/rumble.ts';
import type { Scene } from '../play/scene.ts';
import { stored } from '../storage/stored.ts';

/** Milliseconds of buzz and pause in turn. A phone's motor has one strength, so only rhythm tells them apart. */
type Pattern = readonly number[];

export const ROUND_BEGINS: Pattern = [60, 60, 160];
export const FOUND: Pattern = [40, 50, 40, 50, 40];

export const vibrates = stored('vibration', true, (value) => typeof value === 'boolean');

export class Buzzes {
  readonly #feelings = new Feelings();
  #phase: Phase | null = null;

  /** What a scene should feel like, if anything. Call it with each in turn. `leaning` is whether the player steers. */
  of(scene: Scene, leaning: boolean): Pattern | undefined {
    const wasWaiting = this.#phase === Phase.Countdown || this.#phase === Phase.Paused;
    this.#phase = scene.phase;
    const felt = this.#feelings.read(scene, leaning);
    if (scene.own && wasWaiting && scene.phase === Phase.Play) return ROUND_BEGINS;
    if (felt === RUMBLES.found) return FOUND;
    return felt ? [felt.duration] : undefined;
  }
}

export function vibrate(pattern: Pattern | undefined): void {
  // Before the first touch the browser refuses, and logs an error. Safari cannot vibrate at all.
  if (pattern && vibrates.peek() && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.([...pattern]);
}
