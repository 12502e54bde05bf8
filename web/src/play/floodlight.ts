// Where nobody can hide: the server's `floodlit`. It only chooses the sign that the player is shown.

import { CELL, type Grid, hedge, LAMP_RADIUS, Terrain, terrainOf } from '../../../shared/motion/motion.ts';
import type { Arena, Garden } from '../../../shared/protocol/protocol.ts';
import { distance, type Point } from './steps.ts';

export function isFloodlit({ grid, beaconRadius }: Arena, { beacons }: Garden, at: Point): boolean {
  return beacons.some((beacon) => distance(beacon, at) <= beaconRadius) || isLamplit(grid, at);
}

function isLamplit(grid: Grid, at: Point): boolean {
  const reach = LAMP_RADIUS / CELL;
  const [atCol, atRow] = [Math.floor(at.x / CELL), Math.floor(at.y / CELL)];
  for (let row = atRow - reach; row <= atRow + reach; row++) {
    for (let col = atCol - reach; col <= atCol + reach; col++) {
      if (terrainOf(grid, col, row) !== Terrain.Lamp) continue;
      const lamp = { x: (col + 0.5) * CELL, y: (row + 0.5) * CELL };
      if (distance(lamp, at) <= LAMP_RADIUS && isClearLine(grid, lamp, at)) return true;
    }
  }
  return false;
}

function isClearLine(grid: Grid, p: Point, q: Point): boolean {
  const strides = Math.floor(Math.max(Math.abs(p.x - q.x), Math.abs(p.y - q.y)) / (CELL / 4)) + 1;
  for (let i = 1; i < strides; i++) {
    const cell = (from: number, to: number) => Math.floor((from * (strides - i) + to * i) / strides / CELL);
    if (hedge(grid, cell(p.x, q.x), cell(p.y, q.y))) return false;
  }
  return true;
}
