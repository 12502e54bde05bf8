// The input clock: which room step the player is acting in. It runs just far enough ahead of the
// room that each message of inputs arrives shortly before its tick.
//
// The server reads inputs only when it ticks, so a frame says that a message was in time, but not by
// how much. The clock finds out as TCP finds a link's capacity: it shortens its lead slowly until a
// message misses its tick, and then backs off. A miss is cheap, since the server extrapolates meanwhile.

import { STEPS_PER_SECOND } from '../../../shared/motion/motion.ts';
import { quantile, Recent } from './recent.ts';
import { clamp } from './steps.ts';

/** How many steps of lead a miss adds, and for how many steps the lead is then kept. */
const BACK_OFF = 0.5;
const KEEP = 10 * STEPS_PER_SECOND;
/** The most that the lead exceeds the usual transit by. More would not help: later messages were lost or stalled. */
const MOST_SPARE = 2.5;
/** If the usual transit exceeds the lead by this many steps, the link has become slower, and the lead follows at once. */
const SLOWER = 1.5;
/** An error of up to a step is closed by running this much fast or slow. The lead also shrinks at this rate. */
const CREEP = 0.015;
/** The same for a larger error. Nobody can see either. */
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

  /** Transits and leads are a room step less a local time, so they include the difference between the two clocks. */
  readonly #transits = new Recent();
  #usualTransit = 0;
  /** A step's input is due at the local time `step - lead`. The lead is steered towards the goal. */
  #lead: number;
  #goal: number;
  #keptUntil = 0;
  #time: number;
  #interrupted = true;

  /** The hello is the first sample: it left at `sent`, and the room answered in `step`. */
  constructor(sent: number, step: number) {
    this.#lead = this.#goal = step - sent + MOST_SPARE;
    this.#time = sent;
    this.arrived(sent, step);
  }

  /** Records that an input which was due at local time `due` had reached the room by `step`. */
  arrived(due: number, step: number): void {
    this.#usualTransit = quantile(this.#transits.add(due, step - due), 0.5);
    if (this.#usualTransit > this.#goal + SLOWER) this.#backOffTo(this.#usualTransit);
    this.#goal = Math.min(this.#goal, this.#usualTransit + MOST_SPARE);
  }

  /**
   * Records that the input for `step` missed its tick. All the misses of one stall were sent with the
   * same lead, so together they back off only once.
   */
  missed(due: number, step: number): void {
    if (this.#interrupted) return;
    this.#backOffTo(Math.min(step - due + BACK_OFF, this.#usualTransit + MOST_SPARE));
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
    const elapsed = Math.max(time - this.#time, 0);
    this.#time = time;
    // After an interruption no input has tested the lead for all that time.
    if (time > this.#keptUntil && !this.#interrupted) this.#goal -= CREEP * Math.min(elapsed, CATCH_UP);
    this.#steer(elapsed);
    // An input is due as its step begins.
    const wanted = time + this.#lead - 1;
    // If the lead has jumped back, the position holds until time catches up, so that no step is numbered twice.
    this.position = Math.max(this.position, Math.min(wanted, newestFrame + FURTHEST));
    const last = Math.ceil(this.position);
    const first = this.#interrupted ? last : last - CATCH_UP + 1;
    this.#interrupted = wanted > this.position;
    return { first, last };
  }

  /** The local time at which a step's input is due, even if a late animation frame makes it. */
  dueAt(step: number): number {
    return step - this.#lead;
  }

  #backOffTo(lead: number): void {
    this.#goal = Math.max(this.#goal, lead);
    this.#keptUntil = this.#time + KEEP;
  }

  #steer(elapsed: number): void {
    const error = this.#goal - this.#lead;
    if (Math.abs(error) > JUMP) {
      this.#lead = this.#goal;
      this.#interrupted = true;
      return;
    }
    const most = (Math.abs(error) > 1 ? SLEW : CREEP) * elapsed;
    this.#lead += clamp(error, -most, most);
  }
}
