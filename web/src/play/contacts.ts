// The server sends no events for terrain, so they are read off the scenes: who has just stepped into it, or bounced off it.

import { CELL, type Grid, isGate, Terrain, terrainOf, WALK_SPEED } from '../../../shared/motion/motion.ts';
import { Flags } from '../../../shared/protocol/protocol.ts';
import type { Scene, Velocity } from './scene.ts';

/** Terrain that has just been touched, and its cell. For a gate that is the one come out of. */
export interface Contact {
  terrain: Terrain;
  col: number;
  row: number;
}

type Mover = Velocity & { x: number; y: number };

interface Trace {
  col: number;
  row: number;
  /** The toadstool that it is close to, and is not flying away from. */
  nearing: Contact | undefined;
}

/** In cells from a toadstool's centre: what is this close may be about to bounce. */
const TOADSTOOL_REACH = 1.35;
/** Nobody walks this fast, and every bounce is faster. */
const FLUNG = WALK_SPEED * 1.6;

function speedAway({ x, y, vx, vy }: Mover, { col, row }: Contact): number {
  const [dx, dy] = [x / CELL - col - 0.5, y / CELL - row - 0.5];
  return (vx * dx + vy * dy) / Math.hypot(dx, dy);
}

function toadstoolNeared(grid: Grid, mover: Mover): Contact | undefined {
  const [x, y] = [mover.x / CELL, mover.y / CELL];
  let [nearest, least]: [Contact | undefined, number] = [undefined, TOADSTOOL_REACH];
  for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
    for (let col = Math.floor(x) - 1; col <= x + 1; col++) {
      if (terrainOf(grid, col, row) !== Terrain.Toadstool) continue;
      const [toadstool, distance] = [
        { terrain: Terrain.Toadstool, col, row },
        Math.hypot(x - col - 0.5, y - row - 0.5),
      ];
      if (distance < least && speedAway(mover, toadstool) < FLUNG) [nearest, least] = [toadstool, distance];
    }
  }
  return nearest;
}

export class Contacts {
  #grid: Grid | undefined;
  /** By a lantern's id, or by the complement of a throw's key. */
  #traces = new Map<number, Trace>();

  /** Call with every scene. Only what the scene shows is traced, so nothing hidden is given away. */
  since({ arena: { grid }, lanterns, throws }: Pick<Scene, 'arena' | 'lanterns' | 'throws'>): Contact[] {
    if (!grid.terrain?.length) return [];
    const before = grid === this.#grid ? this.#traces : undefined;
    const contacts: Contact[] = [];
    this.#grid = grid;
    this.#traces = new Map();
    const follow = (key: number, mover: Mover, walks: boolean, dashing: boolean) => {
      const [col, row] = [Math.floor(mover.x / CELL), Math.floor(mover.y / CELL)];
      this.#traces.set(key, { col, row, nearing: toadstoolNeared(grid, mover) });
      const was = before?.get(key);
      if (!was) return;
      if (was.nearing && !dashing && speedAway(mover, was.nearing) >= FLUNG) contacts.push(was.nearing);
      const terrain = terrainOf(grid, col, row);
      if (!walks || (col === was.col && row === was.row)) return;
      // A lantern that is drawn in a gate for a frame before it jumps has gone through once.
      if (isGate(terrain) && terrain === terrainOf(grid, was.col, was.row)) return;
      if (terrain !== Terrain.Ground && terrain !== Terrain.Toadstool) contacts.push({ terrain, col, row });
    };
    for (const lantern of lanterns) {
      if (!(lantern.flags & Flags.Snuffed))
        follow(lantern.id, lantern, true, !!(lantern.flags & Flags.Dashing));
    }
    for (const thrown of throws) follow(~thrown.key, thrown, false, false);
    return contacts;
  }
}
