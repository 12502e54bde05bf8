// The input clock: which room step the player is acting in. It runs just far enough ahead of the
// room that inputs arrive shortly before they are due.
//
// The server says which input was its newest at a frame's step. We know when that input was made, so
// each report is a sample of "what leaves here at time t is in the room by step t + transit". That
// measures the link and not this clock's adjustments, so following its median cannot overshoot.

import { quantile, Recent } from './recent.ts';
import { clamp } from './steps.ts';

/** How many steps early the newest input should be when the room looks. */
const EARLY = 2.5;
/** Inputs are sent in threes, so earliness is measured in threes too. A tighter target would only oscillate. */
const TOLERANCE = 1.5;
/** A small error is closed by running this much fast or slow, which nobody can see. */
const SLEW = 0.05;
/** An error of more steps than this is corrected by a jump. */
const JUMP = 9;
/** After a slow animation frame, at most this many missed steps get inputs. The server waits 30 for an input. */
const CATCH_UP = 24;
/** While no frames arrive, the clock stops this many steps past the last one. */
const FURTHEST = 120;

export class InputClock {
  /** The step that the own lantern has reached. It never goes back. */
  position = 0;

  readonly #transits = new Recent();
  /** The offset of the position from local time: the current one, and the target. */
  #offset = 0;
  #goal = 0;
  #time = 0;
  #interrupted = true;

  /** The hello is the first sample: it left at `sent`, and the room answered in `step`. */
  constructor(sent: number, step: number) {
    this.measure(sent, step);
    this.#offset = this.#goal;
    this.#time = sent;
  }

  /** Records a sample: an input made at local time `made` had reached the room by `step`. */
  measure(made: number, step: number): void {
    const transit = quantile(this.#transits.add(made, step - made), 0.5);
    // An input is made as its step begins, which is one step of earliness already.
    this.#goal = transit + EARLY - 1;
  }

  /** Makes the next `advance` skip the steps until then, instead of making inputs for them. */
  interrupt(): void {
    this.#interrupted = true;
  }

  /**
   * Moves on to local time `time`, and returns the first and last step that may get an input now.
   * Steps that it passes over are neutral, for the server and for prediction alike.
   */
  advance(time: number, newestFrame: number): { first: number; last: number } {
    this.#steer(Math.max(time - this.#time, 0));
    this.#time = time;
    const wanted = time + this.#offset;
    // If the offset has jumped back, the position holds until time catches up, so that no step is numbered twice.
    this.position = Math.max(this.position, Math.min(wanted, newestFrame + FURTHEST));
    const last = Math.ceil(this.position);
    const first = this.#interrupted ? last : last - CATCH_UP + 1;
    this.#interrupted = wanted > this.position;
    return { first, last };
  }

  /** The local time at which a step's input was due, even if a late animation frame made it. */
  dueAt(step: number): number {
    return step - 1 - this.#offset;
  }

  #steer(elapsed: number): void {
    const error = this.#goal - this.#offset;
    if (Math.abs(error) > JUMP) {
      this.#offset = this.#goal;
      this.#interrupted = true;
      return;
    }
    const excess = error - clamp(error, -TOLERANCE, TOLERANCE);
    this.#offset += clamp(excess, -SLEW * elapsed, SLEW * elapsed);
  }
}
