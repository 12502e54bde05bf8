// Play over one connection: frames in, inputs out, and the two clocks that place them in time.
// A resumed link starts a new stream, since the room may not even be the same.

import { NEUTRAL } from '../../../shared/motion/motion.ts';
import type { Member, Own } from '../../../shared/protocol/protocol.ts';
import type { Link } from '../net/link.ts';
import type { Platform } from '../net/platform.ts';
import { InputClock } from './clock.ts';
import { Echo } from './echo.ts';
import { InputRing, toInput } from './inputs.ts';
import type { Intent } from './intent.ts';
import { Playhead } from './playhead.ts';
import type { Scene } from './scene.ts';
import { type Broadcast, Stage } from './stage.ts';
import type { Timing } from './stats.ts';
import { STEP_MS } from './steps.ts';

export class Stream {
  readonly #platform: Platform;
  readonly #link: Link;
  readonly #you: number;
  readonly #inputs: InputRing;
  readonly #echo: Echo;
  readonly #clock: InputClock;
  readonly #playhead = new Playhead();
  /** From the hello to the first frame, in milliseconds. */
  readonly #roundTrip: number;
  #stage: Stage;
  #lead = 0;
  #hidden = false;

  /** `first` is the broadcast that came with the welcome. It is still to be passed to `receive`. */
  constructor(platform: Platform, link: Link, you: number, first: Broadcast) {
    this.#platform = platform;
    this.#link = link;
    this.#you = you;
    this.#inputs = new InputRing((message) => link.send(message));
    this.#echo = new Echo(platform, this.#inputs);
    this.#clock = new InputClock(link.helloAt / STEP_MS, first.frame.step);
    this.#roundTrip = platform.now() - link.helloAt;
    this.#stage = new Stage(first.arena, you, this.#inputs);
  }

  get timing(): Timing {
    return {
      ping: this.#roundTrip,
      jitter: this.#playhead.jitter * STEP_MS,
      delay: this.#playhead.delay * STEP_MS,
      lead: this.#lead * STEP_MS,
    };
  }

  /** Takes in a broadcast, and reports whether it corrected the prediction. */
  receive(broadcast: Broadcast): boolean {
    const { arena, frame, own } = broadcast;
    const time = this.#platform.now() / STEP_MS;
    this.#echo.saw(frame.step);
    this.#playhead.measure(time, frame.step);

    this.#inputs.batching.sawFrame(frame.step);
    if (own) this.#timeInputs(frame.step, own);
    this.#lead = own ? Math.max(this.#inputs.newest - frame.step, 0) : 0;

    if (arena !== this.#stage.arena) this.#stage = new Stage(arena, this.#you, this.#inputs);
    return this.#stage.receive(broadcast);
  }

  /** Makes and sends the inputs that are due by `now`, and returns what to draw. */
  scene(now: number, intent: () => Intent, members: readonly Member[]): Scene | null {
    const time = now / STEP_MS;
    this.#hidden = false;
    const jumped = this.#playhead.advance(time);
    if (jumped) this.#stage.events.dropBefore(this.#playhead.position);
    this.#makeInputs(time, intent);
    return this.#stage.scene(this.#playhead.position, this.#clock.position, members);
  }

  /** Stops the lantern now. The server would otherwise carry its last input on for a while. */
  hide(): void {
    if (this.#hidden || !this.#stage.avatar) return;
    this.#hidden = true;
    this.#clock.interrupt();
    const step = this.#inputs.newest + 1;
    this.#inputs.add(step, NEUTRAL, this.#platform.now() / STEP_MS);
    this.#inputs.flush();
  }

  stop(): void {
    this.#echo.stop();
  }

  /** Tells the clock which inputs the tick of a step had. */
  #timeInputs(step: number, own: Own): void {
    const inputs = this.#inputs;
    const madeAt = own.measured ? inputs.madeAt(step + own.early) : undefined;
    if (madeAt !== undefined) this.#clock.arrived(madeAt, step);
    if (own.applied >= step || inputs.heldBack(step)) return;
    // On a short link, the frame can be here before the input that it lacks has been made.
    const due = step > inputs.newest ? this.#clock.dueAt(step) : inputs.madeAt(step);
    if (due !== undefined) this.#clock.missed(due, step);
  }

  #makeInputs(time: number, intent: () => Intent): void {
    const { avatar } = this.#stage;
    if (!avatar || !this.#link.open) {
      this.#clock.interrupt();
      return;
    }
    const { first, last } = this.#clock.advance(time, this.#inputs.seen);
    const lag = this.#clock.position - this.#playhead.position;
    for (let step = Math.max(first, this.#inputs.newest + 1); step <= last; step++) {
      this.#inputs.add(step, toInput(intent(), avatar.facing, lag), Math.min(this.#clock.dueAt(step), time));
    }
    this.#inputs.sendDue();
  }
}
