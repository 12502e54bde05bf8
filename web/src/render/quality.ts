// Adaptive quality: lowers the level when frames are slow, and raises it when they have been fast for a while.

export interface Level {
  /** The share of particles and decoration that is drawn. */
  detail: number;
  /** The most pixels that the canvas may have. */
  pixels: number;
  /** The canvas's resolution, as a share of the screen's. */
  sharpness: number;
}

export const LEVELS = [
  { detail: 1, pixels: 3840 * 2160, sharpness: 1 },
  { detail: 0.6, pixels: 1920 * 1080, sharpness: 1 },
  { detail: 0.4, pixels: 1280 * 720, sharpness: 0.85 },
  { detail: 0.25, pixels: 960 * 540, sharpness: 0.7 },
] as const satisfies Level[];

const LOWEST = LEVELS.length - 1;
const WINDOW_MS = 1000;
/** A longer gap is a hidden tab or a still picture, not a slow frame. */
export const GAP_MS = 1000;
const SLOW_FPS = 45;
const QUICK_FPS = 57;
const HOPELESS_FPS = 20;
/** How many slow windows in a row lower the level. */
const SLOW_WINDOWS = 2;
const FIRST_WINDOWS_TO_RAISE = 15;

export class Governor {
  /** An index into LEVELS. */
  level = 0;
  fps = 60;
  /** True once frames crawl even at the lowest level. */
  hopeless = false;
  #frames = 0;
  #spent = 0;
  #slowWindows = 0;
  #quickWindows = 0;
  /**
   * How many fast windows in a row raise the level. It doubles after each raise, so that the quality does
   * not oscillate.
   */
  #windowsToRaise = FIRST_WINDOWS_TO_RAISE;
  #fpsAtBest = 0;
  #slowBelow = SLOW_FPS;

  /** Takes the time since the previous frame. */
  frame(ms: number): void {
    if (ms > GAP_MS) return;
    this.#frames++;
    this.#spent += ms;
    if (this.#spent < WINDOW_MS) return;
    this.fps = (this.#frames * 1000) / this.#spent;
    this.#frames = this.#spent = 0;
    this.#slowWindows = this.fps < this.#slowBelow ? this.#slowWindows + 1 : 0;
    this.#quickWindows = this.fps > QUICK_FPS ? this.#quickWindows + 1 : 0;
    if (this.#slowWindows >= SLOW_WINDOWS) this.#stepDown();
    else if (this.#quickWindows >= this.#windowsToRaise && this.level > 0) {
      this.level--;
      this.#quickWindows = 0;
      this.#windowsToRaise *= 2;
    }
  }

  #stepDown(): void {
    this.#slowWindows = 0;
    if (this.level === 0) this.#fpsAtBest = this.fps;
    if (this.level < LOWEST) this.level++;
    else if (this.fps < HOPELESS_FPS) this.hopeless = true;
    else if (this.fps < this.#fpsAtBest * 1.1) {
      // Lower quality did not help, so the display limits the rate: a phone that saves power shows 30 frames a second.
      this.#slowBelow = this.fps * 0.8;
      this.level = 0;
    }
  }
}
