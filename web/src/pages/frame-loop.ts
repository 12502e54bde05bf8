// When the page runs a frame. In a round that is every animation frame. A screen at rest, such as the lobby,
// gets a few frames a second from a timer: even an animation frame that draws nothing keeps four threads awake.

/** How long `wake` lasts. It covers the delay with which the server's frames are shown. */
export const AWAKE_MS = 500;

export class FrameLoop {
  readonly #frame: (now: number) => number;
  /** Set only while the loop waits between two frames at rest. */
  #timer: ReturnType<typeof setTimeout> | undefined;
  #awakeUntil = 0;

  /** `frame` returns the milliseconds until it is needed again, or 0 for the very next animation frame. */
  constructor(frame: (now: number) => number) {
    this.#frame = frame;
    this.#request();
  }

  /** Runs every animation frame for a moment, because the screen may be about to change. */
  wake(): void {
    this.#awakeUntil = performance.now() + AWAKE_MS;
    if (this.#timer !== undefined) this.#request();
  }

  /** Every frame is an animation frame, so a hidden tab runs none. */
  #request(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    requestAnimationFrame(() => this.#run());
  }

  #run(): void {
    const now = performance.now();
    let wait = 0;
    try {
      wait = this.#frame(now);
    } finally {
      // A frame that throws must not be the last.
      if (wait === 0 || now < this.#awakeUntil) this.#request();
      else this.#timer = setTimeout(() => this.#request(), wait);
    }
  }
}
