// The playhead: which room step everybody else is drawn at. It trails the newest frame by just
// enough that the next one has nearly always come in time: the frames' spacing plus their jitter.

import { quantile, Recent } from './recent.ts';
import { clamp } from './steps.ts';

/** The share of frames that should come in time. */
const IN_TIME = 0.9;
/** A frame this many steps late is an outlier from a stall, and is left out of the jitter estimate. */
const STALL = 12;
/** Delay to spare: so many steps, and this share of the jitter. */
const SPARE = 0.15;
const SPARE_JITTER = 0.6;
/** How many steps the playhead may pass the newest frame by. It covers the resending of one lost packet. */
const OVERRUN = 15;
/** An error is closed over about this many steps, by playing at a speed within these bounds. */
const EASE = 20;
const SLOWEST = 0.8;
const FASTEST = 1.5;
/** Further behind than this, the playhead cuts to the present instead of hurrying. */
const CUT = 30;

export class Playhead {
  /** The step to draw. It never goes back. While it is past the newest frame, others are extrapolated. */
  position = 0;
  /** How many steps late frames come, compared with the promptest. */
  jitter = 0;
  /** How many steps the playhead aims to trail a prompt frame by. */
  delay = 0;

  readonly #arrivals = new Recent();
  #gaps: number[] = [];
  #newest = 0;
  /** The target offset of the position from local time. */
  #goal = 0;
  #time = -Infinity;

  /** Notes that the frame of a step arrived at local time `time`. */
  measure(time: number, step: number): void {
    if (this.#newest > 0) this.#gaps = [...this.#gaps.slice(-2), step - this.#newest];
    this.#newest = step;
    // The median of the last three gaps follows a new broadcast rate at once, and ignores one late tick.
    const spacing = quantile(
      this.#gaps.toSorted((a, b) => a - b),
      0.5,
    );
    const arrivals = this.#arrivals.add(time, time - step);
    const promptest = quantile(arrivals, 0);
    const usual = arrivals.filter((arrival) => arrival - promptest <= STALL);
    this.jitter = quantile(usual, IN_TIME) - promptest;
    this.delay = Math.min(spacing, CUT) + this.jitter * (1 + SPARE_JITTER) + SPARE;
    this.#goal = -promptest - this.delay;
  }

  /** Moves on to local time `time`, and reports whether it jumped there, skipping the steps between. */
  advance(time: number): boolean {
    const elapsed = Math.max(time - this.#time, 0);
    this.#time = time;
    const wanted = time + this.#goal;
    const behind = wanted - (this.position + elapsed);
    const cut = elapsed > CUT || Math.min(wanted, this.#newest) - (this.position + elapsed) > CUT;
    // Past the newest frame it plays slowly, so that there is less to take back if the guess is wrong.
    const fastest = this.position > this.#newest ? SLOWEST : FASTEST;
    const speed = clamp(1 + behind / Math.max(EASE, elapsed), SLOWEST, fastest);
    this.position = clamp(
      cut ? wanted : this.position + elapsed * speed,
      this.position,
      this.#newest + OVERRUN,
    );
    return cut;
  }
}
