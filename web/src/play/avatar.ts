// The player's own lantern, with client-side prediction: its movement, throws, flares, shutters
// and pickups are all shown before the server has heard of them.

import {
  type Body,
  Buttons,
  FLARE_PULSES,
  FLARE_RADIUS,
  launch,
  MAGNET_REACH,
  PICKUP_REACH,
} from '../../../shared/motion/motion.ts';
import {
  type Arena,
  type Event,
  EventKind,
  Flags,
  type Frame,
  type Garden,
  type Lantern,
  type Own,
  Phase,
  Powers,
  ThrowKind,
} from '../../../shared/protocol/protocol.ts';
import { OwnCover } from './cover.ts';
import type { InputRing } from './inputs.ts';
import { Pickups } from './pickups.ts';
import { Prediction } from './prediction.ts';
import type { Cooldowns, Cover, SceneEvent, Velocity } from './scene.ts';
import type { Sparks } from './sparks.ts';
import { OwnThrows } from './throws.ts';

export class Avatar {
  readonly pickups = new Pickups();
  readonly throws: OwnThrows;

  readonly #prediction: Prediction;
  readonly #cover: OwnCover;
  readonly #inputs: InputRing;
  readonly #sparks: Sparks;
  /** The lantern as the newest frame has it. */
  #lantern: Lantern;
  #flareWait: number;
  /** The step of a flare that has been shown and that the server has not reached, or 0. */
  #flaredAt = 0;

  constructor(arena: Arena, inputs: InputRing, sparks: Sparks, lantern: Lantern, own: Own) {
    this.throws = new OwnThrows(arena);
    this.#prediction = new Prediction(arena.grid, inputs, own);
    this.#cover = new OwnCover(arena, own);
    this.#inputs = inputs;
    this.#sparks = sparks;
    this.#lantern = lantern;
    this.#flareWait = own.flareWait;
  }

  get facing(): number {
    return this.#prediction.body.facing;
  }

  get cooldowns(): Cooldowns {
    const { dashWait, throwWait } = this.#prediction.body;
    return { dash: dashWait, throw: throwWait, flare: this.#flaredAt ? FLARE_PULSES : this.#flareWait };
  }

  cover(garden: Garden): Cover {
    return this.#cover.read(garden, this.#prediction.body);
  }

  /** Whether an event of the next frame has been shown already, from prediction. */
  hasShown({ kind, who }: Event): boolean {
    return kind === EventKind.Flare && who === this.#lantern.id && this.#flaredAt !== 0;
  }

  /** Reconciles with the server's state, and reports whether the prediction was wrong. */
  confirm(frame: Frame, lantern: Lantern, own: Own, found: boolean): boolean {
    this.#lantern = lantern;
    this.#flareWait = own.flareWait;
    if (own.applied >= this.#flaredAt) this.#flaredAt = 0;
    this.pickups.settle(own.applied, this.#sparks.lying);
    this.throws.settle(own.applied);
    const wrongBody = this.#prediction.reconcile(own);
    const wrongShutters = this.#cover.confirm(lantern, own, found);
    for (const [i, body] of this.#prediction.unconfirmed.entries())
      this.#moveShutters(frame, own.applied + 1 + i, body);
    return wrongBody || wrongShutters;
  }

  /** Predicts up to the newest input, and returns what the lantern did on the way. It `lacks` some powers. */
  predict(newest: Frame, lacks: number): SceneEvent[] {
    const did: SceneEvent[] = [];
    const who = this.#lantern.id;
    while (this.#prediction.step < this.#inputs.newest) {
      const { step, body, threw, dashed } = this.#prediction.stride();
      const { x, y } = body;
      const counts = isInPlay(newest, step);
      if (dashed) did.push({ is: 'dashed', who, x, y });
      if (threw) {
        const kind = counts ? this.#throwKind() : ThrowKind.Puff;
        this.throws.add(step, launch(body, this.#inputs.at(step).aim), kind);
        did.push({ is: 'threw', who, x, y, kind });
      }
      const free = counts && step >= body.heldUntil;
      const mayFlare = free && !(lacks & Powers.Flare) && this.cooldowns.flare === 0;
      if (mayFlare && this.#inputs.at(step).buttons & Buttons.Flare) {
        this.#flaredAt = step;
        did.push({ is: 'event', event: { kind: EventKind.Flare, who, whom: 0, amount: FLARE_RADIUS, x, y } });
      }
      this.#moveShutters(newest, step, body);
      if (!free || lacks & Powers.Gather || this.#cover.closed) continue;
      const reach = this.#lantern.flags & Flags.Magnet ? MAGNET_REACH : PICKUP_REACH;
      for (const spark of this.pickups.claim(step, body, reach, this.#sparks.lying)) {
        did.push({ is: 'gathered', who, spark });
        this.#cover.rustle();
      }
    }
    return did;
  }

  /** The lantern at a step with a fraction. */
  draw(position: number, { state, closed }: Cover): Lantern & Velocity {
    const dashing = this.#prediction.body.dash > 0 ? Flags.Dashing : 0;
    const hidden = state === 'hidden' || state === 'found' ? Flags.Hidden : 0;
    const predicted = Flags.Dashing | Flags.Hidden | Flags.Dimmed | (closed ? Flags.Banking : 0);
    return {
      ...this.#lantern,
      ...this.#prediction.draw(position),
      carried: this.#carried(),
      flags: (this.#lantern.flags & ~predicted) | dashing | hidden | (closed ? Flags.Dimmed : 0),
    };
  }

  #moveShutters(newest: Frame, step: number, body: Body): void {
    const inPlay =
      isInPlay(newest, step) && (newest.phase === Phase.Play || step >= newest.step + newest.wait);
    this.#cover.step(body, this.#inputs.at(step), inPlay, step === this.#flaredAt);
  }

  #carried(): number {
    return Math.max(this.#lantern.carried + this.pickups.value - this.throws.cost, 0);
  }

  #throwKind(): ThrowKind {
    if (this.#carried() === 0) return ThrowKind.Puff;
    if (this.#lantern.flags & Flags.Ember) return ThrowKind.Ember;
    return this.#lantern.flags & Flags.Frost ? ThrowKind.Frost : ThrowKind.Spark;
  }
}

/** Whether a step after a frame falls inside the round. Outside it nothing is gathered or spent. */
function isInPlay({ phase, step: now, wait, left }: Frame, step: number): boolean {
  return (phase === Phase.Countdown || phase === Phase.Play) && step <= now + wait + left;
}
