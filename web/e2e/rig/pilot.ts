// Plays with a player's keyboard. It sees what the page sees, by listening to the page's socket.

import type { Page } from '@playwright/test';
import { CELL, type Grid, hedge } from '../../../shared/motion/motion.ts';
import {
  decodeServer,
  Flags,
  type Frame,
  type Garden,
  type Lantern,
  type ServerMessage,
  type Spark,
} from '../../../shared/protocol/protocol.ts';

interface Point {
  x: number;
  y: number;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** What a pilot needs of a browser. */
export interface Cockpit {
  onMessage(listener: (message: ServerMessage) => void): void;
  /** Lets go of some keys, and presses others. */
  changeKeys(up: string[], down: string[]): Promise<unknown>;
}

function cockpitOf(page: Page): Cockpit {
  const { keyboard } = page;
  return {
    onMessage: (listener) =>
      page.on('websocket', (socket) =>
        socket.on('framereceived', ({ payload }) => {
          for (const message of decodeServer(payload as Uint8Array)) listener(message);
        }),
      ),
    changeKeys: (up, down) =>
      Promise.all([...up.map((key) => keyboard.up(key)), ...down.map((key) => keyboard.down(key))]),
  };
}

export class Pilot {
  id = 0;
  round = 0;
  frame: Frame | undefined;
  garden: Garden | undefined;
  readonly #cockpit: Cockpit;
  readonly sparks = new Map<number, Spark>();
  #grid: Grid | undefined;
  #held: string[] = [];
  #onFrame = () => {};

  /** Heads the lantern along a vector, or with null lets go. Replace it to play with something other than keys. */
  steer = (way: Point | null): Promise<void> => this.#hold(way ? keysAlong(way) : []);

  /** Make it before the page enters a room. */
  constructor(browser: Page | Cockpit) {
    this.#cockpit = 'changeKeys' in browser ? browser : cockpitOf(browser);
    this.#cockpit.onMessage((message) => this.#note(message));
  }

  lantern(id = this.id): Lantern | undefined {
    return this.frame?.lanterns.find((lantern) => lantern.id === id);
  }

  nearestSpark(): Spark | undefined {
    const own = this.lantern();
    return own && [...this.sparks.values()].sort((a, b) => distance(a, own) - distance(b, own))[0];
  }

  cellsFromEdge(): number {
    const { x = 0, y = 0 } = this.lantern() ?? {};
    const { width = 0, height = 0 } = this.#grid ?? {};
    return Math.min(x / CELL, y / CELL, width - x / CELL, height - y / CELL);
  }

  /** Walks towards wherever `goal` says, looking again on each frame, until `done`. Then it lets go. */
  async walk(goal: () => Point | undefined, done: () => boolean | Promise<boolean>): Promise<void> {
    while (!(await done())) {
      const [own, to] = [this.lantern(), goal()];
      const next = own && to && this.#grid && waypoint(this.#grid, own, to);
      await this.steer(next ? { x: next.x - own.x, y: next.y - own.y } : null);
      await new Promise<void>((resolve) => {
        this.#onFrame = resolve;
      });
    }
    await this.steer(null);
  }

  /** Returns once the keys, and not a stand-in, have moved the lantern a cell on the server. */
  async walkACell(): Promise<void> {
    const from = this.lantern();
    if (!from) throw new Error('The player has no lantern to move.');
    await this.walk(
      () => this.nearestSpark(),
      () => {
        const own = this.lantern();
        return own !== undefined && distance(own, from) > CELL && !(own.flags & Flags.StandIn);
      },
    );
  }

  async #hold(keys: string[]): Promise<void> {
    const released = this.#held.filter((key) => !keys.includes(key));
    // A held key repeats, which is how the page learns of it again in a new round.
    await this.#cockpit.changeKeys(released, keys);
    this.#held = keys;
  }

  #note(message: ServerMessage): void {
    if (message.type === 'Welcome') this.id = message.you;
    if (message.type === 'Garden') this.garden = message;
    if (message.type === 'Arena') [this.#grid, this.round] = [message.grid, message.round];
    if (message.type === 'Snapshot') {
      this.sparks.clear();
      for (const spark of message.sparks) this.sparks.set(spark.id, spark);
    }
    if (message.type !== 'Frame') return;
    for (const { spark } of message.appeared) this.sparks.set(spark.id, spark);
    for (const { spark } of message.taken) this.sparks.delete(spark);
    this.frame = message;
    this.#onFrame();
  }
}

/** The nearest of the eight directions that four keys can make. */
function keysAlong({ x: dx, y: dy }: Point): string[] {
  const least = Math.hypot(dx, dy) * Math.sin(Math.PI / 8);
  return [dx > least && 'd', -dx > least && 'a', dy > least && 's', -dy > least && 'w'].filter(
    (key) => key !== false,
  );
}

/** The next place on a shortest way round the hedges, found by a flood from the goal. */
function waypoint(grid: Grid, from: Point, to: Point): Point {
  const cellOf = ({ x, y }: Point) => Math.floor(y / CELL) * grid.width + Math.floor(x / CELL);
  const [start, goal] = [cellOf(from), cellOf(to)];
  const onward = new Map([[goal, goal]]);
  for (const cell of onward.keys()) {
    for (const next of [cell - 1, cell + 1, cell - grid.width, cell + grid.width]) {
      if (!onward.has(next) && !hedge(grid, next % grid.width, Math.floor(next / grid.width)))
        onward.set(next, cell);
    }
  }
  const next = onward.get(start) ?? goal;
  return next === goal
    ? to
    : { x: ((next % grid.width) + 0.5) * CELL, y: (Math.floor(next / grid.width) + 0.5) * CELL };
}
