// What part of the arena is in view. Positions are in cells.

import type { Point } from '../play/steps.ts';

/** Every screen shows this many cells, whatever its shape or size: 20 by 11.25 at 16:9. */
export const VIEW_AREA = 225;
/** A very long screen shows less than that, and never further than this. */
export const VIEW_LENGTH = 23;
/** How far past the arena's edge the view goes, unless it must go further to keep the lantern clear of the HUD. */
const OVERSHOOT = 3;
/** The cells between the lantern and the HUD. Above it are its name, its crown and the callouts. */
const HEADROOM = 3;
const ELBOW_ROOM = 1.25;
/** Seconds in which the camera closes most of the gap to what it follows. */
const LAG = 0.11;

export interface Size {
  width: number;
  height: number;
}

/** A part of the screen. Its edges are given from 0 to 1 on each axis. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const WHOLE_SCREEN: Area = { left: 0, top: 0, right: 1, bottom: 1 };

/** The share of a gap that is closed in `dt` seconds, so that easing is the same at any frame rate. */
export function easing(dt: number, lag: number): number {
  return 1 - Math.exp(-dt / lag);
}

function confine(centre: number, view: number, arena: number): number {
  const slack = Math.max(0, (arena - view) / 2 + OVERSHOOT);
  return Math.min(Math.max(centre, arena / 2 - slack), arena / 2 + slack);
}

/** The nearest centre of the view that shows `target` from `from` to `to` on one axis, less the margins in cells. */
function keepWithin(
  centre: number,
  target: number,
  view: number,
  [from, to]: [number, number],
  [before, after]: [number, number],
): number {
  const [first, last] = [(from - 0.5) * view, (to - 0.5) * view];
  const middle = (first + last) / 2;
  const [least, most] = [Math.min(first + before, middle), Math.max(last - after, middle)];
  return target - Math.min(Math.max(target - centre, least), most);
}

export class Camera {
  x = 0;
  y = 0;
  /** Canvas pixels for each cell. It is whole, so that the ground's pieces meet exactly. */
  scale = 1;
  /** The view's size in cells. */
  width = 1;
  height = 1;
  /** The part of the screen that the HUD leaves clear. The followed lantern and the arrows stay in it. */
  clear = WHOLE_SCREEN;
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
    let x = confine(goal.x, this.width, arena.width);
    let y = confine(goal.y, this.height, arena.height);
    if (target) {
      const { left, top, right, bottom } = this.clear;
      x = keepWithin(x, target.x, this.width, [left, right], [ELBOW_ROOM, ELBOW_ROOM]);
      y = keepWithin(y, target.y, this.height, [top, bottom], [HEADROOM, ELBOW_ROOM]);
    }
    this.x += (x - this.x) * share;
    this.y += (y - this.y) * share;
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

  /** Shows all of the arena in the clear area, with as little as half of its outer hedge. */
  fit(canvas: Size, arena: Size): void {
    const { left, top, right, bottom } = this.clear;
    const across = (canvas.width * (right - left)) / (arena.width - 1);
    const down = (canvas.height * (bottom - top)) / (arena.height - 0.5);
    this.#zoom(canvas, Math.floor(Math.min(across, down)));
    this.#following = null;
    this.x = arena.width / 2 + (0.5 - (left + right) / 2) * this.width;
    this.y = (arena.height - 0.5) / 2 + (0.5 - (top + bottom) / 2) * this.height;
  }

  /** The point under a place on the screen, which is given from 0 to 1 on each axis. */
  at(across: number, down: number): Point {
    return { x: this.x + (across - 0.5) * this.width, y: this.y + (down - 0.5) * this.height };
  }

  /**
   * Where the arrow to `target` goes on a screen of this size, and its angle. Arrows run on an oval that is
   * `margin` inside the clear area.
   */
  arrowTo(target: Point, screen: Size, margin: number): Point & { angle: number } {
    const { left, top, right, bottom } = this.clear;
    const [middleX, middleY] = [(left + right) / 2, (top + bottom) / 2];
    const from = this.at(middleX, middleY);
    const angle = Math.atan2(target.y - from.y, target.x - from.x);
    const across = Math.max(1, ((right - left) * screen.width) / 2 - margin);
    const down = Math.max(1, ((bottom - top) * screen.height) / 2 - margin);
    const reach = 1 / Math.hypot(Math.cos(angle) / across, Math.sin(angle) / down);
    return {
      x: middleX * screen.width + Math.cos(angle) * reach,
      y: middleY * screen.height + Math.sin(angle) * reach,
      angle,
    };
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
