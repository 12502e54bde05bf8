// The ring of the player's inputs, numbered by room step, and the messages that carry them.

import { Buttons, DIRECTIONS, type Input, NEUTRAL } from '../../../shared/motion/motion.ts';
import { INPUT_RING, type Inputs } from '../../../shared/protocol/protocol.ts';
import { Batching } from './batching.ts';
import type { Intent } from './intent.ts';
import { clamp } from './steps.ts';

const MAX_LAG = 127;

/** Rounds an intent to what the wire carries. `facing` aims a throw that has no other direction. */
export function toInput(intent: Intent, facing: number, lag: number): Input {
  const heading = toDirection(intent.heading);
  const buttons =
    (heading === null ? 0 : Buttons.Move) |
    (intent.throw ? Buttons.Throw : 0) |
    (intent.dash ? Buttons.Dash : 0) |
    (intent.flare ? Buttons.Flare : 0) |
    (intent.dim ? Buttons.Dim : 0);
  return {
    buttons,
    heading: heading ?? 0,
    aim: intent.throw ? (toDirection(intent.aim) ?? heading ?? facing) : 0,
    lag: intent.throw || intent.flare ? clamp(Math.round(lag), 0, MAX_LAG) : 0,
  };
}

function toDirection(radians: number | null): number | null {
  if (radians === null || !Number.isFinite(radians)) return null;
  return Math.round((radians / (2 * Math.PI)) * DIRECTIONS) & (DIRECTIONS - 1);
}

export class InputRing {
  /** The number of the newest input. */
  newest = 0;
  /** The step of the newest frame, which every message echoes. */
  seen = 0;
  /** What the last message echoed. */
  echoed = 0;
  readonly batching = new Batching();

  readonly #ring: { step: number; input: Input; madeAt: number; endsBatch: boolean }[] = [];
  readonly #send: (message: Inputs) => void;
  #unsent = 0;
  /** The newest step that ends a batch. */
  #due = 0;

  constructor(send: (message: Inputs) => void) {
    this.#send = send;
  }

  /** The input for a step. As on the server, a gap in the numbers is neutral. */
  at(step: number): Input {
    return this.#entry(step)?.input ?? NEUTRAL;
  }

  /** The local time of a step's input, if it had one. */
  madeAt(step: number): number | undefined {
    return this.#entry(step)?.madeAt;
  }

  /** Whether a step's input was kept for a later message, so that its own tick could not have it. */
  heldBack(step: number): boolean {
    return this.#entry(step)?.endsBatch === false;
  }

  /** Adds the input for a step after the newest. */
  add(step: number, input: Input, madeAt: number): void {
    // A message holds consecutive steps only.
    if (step !== this.newest + 1 && this.#unsent > 0) this.flush();
    const endsBatch = this.batching.ends(step, input);
    if (endsBatch) this.#due = step;
    this.#ring[step % INPUT_RING] = { step, input, madeAt, endsBatch };
    this.newest = step;
    this.#unsent++;
  }

  /** Sends the batches that are complete and keeps the rest, so that the message rate does not depend on the frame rate. */
  sendDue(): void {
    const count = this.#unsent - (this.newest - this.#due);
    if (count > 0) this.#sendOldest(count);
  }

  /** Sends whatever is waiting, even if that is only the echo. */
  flush(): void {
    this.#sendOldest(this.#unsent);
  }

  #sendOldest(count: number): void {
    const first = this.newest - this.#unsent + 1;
    const inputs = Array.from({ length: count }, (_, i) => this.at(first + i));
    this.#unsent -= count;
    this.echoed = this.seen;
    this.#send({ type: 'Inputs', seen: this.seen, first, inputs });
  }

  #entry(step: number) {
    const entry = this.#ring[step % INPUT_RING];
    return entry?.step === step ? entry : undefined;
  }
}
