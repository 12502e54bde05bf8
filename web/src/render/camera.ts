// What part of the arena is in view. Positions are in cells.

/** Every screen shows this many cells, whatever its shape or size: 20 by 11.25 at 16:9. */
export const VIEW_AREA = 225;
/** A very long screen shows less than that, and never further than this. */
export const VIEW_LENGTH = 23;
/** How far past the arena's edge the view goes, which keeps a lantern in a corner clear of the HUD. */
const OVERSHOOT = 3;
/** Seconds in which the camera closes most of the gap to what it follows. */
const LAG = 0.11;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** The share of a gap that is closed in `dt` seconds, so that easing is the same at any frame rate. */
export function easing(dt: number, lag: number): number {
  return 1 - Math.exp(-dt / lag);
}

function confine(centre: number, view: number, arena: number): number {
  const slack = Math.max(0, (arena - view) / 2 + OVERSHOOT);
  return Math.min(Math.max(centre, arena / 2 - slack), arena / 2 + slack);
}

export class Camera {
  x = 0;
  y = 0;
  /** Canvas pixels for each cell. It is whole, so that the ground's pieces meet exactly. */
  scale = 1;
  /** The view's size in cells. */
  width = 1;
  height = 1;
  /** What was framed last; when that changes the camera cuts instead of gliding. */
  #following: Size | null = null;

  /** Glides after `target`. With none it stays, which at first is in the middle. */
  follow(canvas: Size, arena: Size, target: Point | null, dt: number): void {
    const { width, height } = canvas;
    this.#zoom(
      canvas,
      Math.ceil(Math.max(Math.sqrt((width * height) / VIEW_AREA), Math.max(width, height) / VIEW_LENGTH)),
    );
    const cut = this.#following !== arena;
    this.#following = arena;
    const goal = target ?? (cut ? { x: arena.width / 2, y: arena.height / 2 } : this);
    const share = cut ? 1 : easing(dt, LAG);
    this.x += (confine(goal.x, this.width, arena.width) - this.x) * share;
    this.y += (confine(goal.y, this.height, arena.height) - this.y) * share;
  }

  showAll(canvas: Size, arena: Size): void {
    this.#zoom(
      canvas,
      Math.floor(Math.min(canvas.width / (arena.width + 1), canvas.height / (arena.height + 1))),
    );
    this.#following = null;
    this.x = arena.width / 2;
    this.y = arena.height / 2;
  }

  /** The point under a place on the screen, which is given from 0 to 1 on each axis. */
  at(across: number, down: number): Point {
    return { x: this.x + (across - 0.5) * this.width, y: this.y + (down - 0.5) * this.height };
  }

  sees(x: number, y: number, margin: number): boolean {
    return Math.abs(x - this.x) < this.width / 2 + margin && Math.abs(y - this.y) < this.height / 2 + margin;
  }

  #zoom(canvas: Size, scale: number): void {
    this.scale = Math.max(1, scale);
    this.width = canvas.width / this.scale;
    this.height = canvas.height / this.scale;
  }
}
