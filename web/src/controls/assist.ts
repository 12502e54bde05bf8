// Aim assist for touch and gamepad. A mouse gets none.

import { CELL, type Grid, hedge, THROW_SPEED, THROW_STEPS } from '../../../shared/motion/motion.ts';
import { Flags } from '../../../shared/protocol/protocol.ts';
import { areFoes, type Scene, type SceneLantern, type Velocity } from '../play/scene.ts';

const RANGE = THROW_SPEED * THROW_STEPS;
/** How far to either side of a stick's direction a target draws the aim, in radians. */
const CONE = 0.3;
/** How much of a target's motion the aim leads by. It is below 1, so that a sharp turn still dodges. */
const LEAD = 0.7;

interface Body extends Velocity {
  x: number;
  y: number;
}

interface Shot {
  angle: number;
  distance: number;
}

function clear(grid: Grid, from: Body, { angle, distance }: Shot): boolean {
  for (let out = 0; out < distance; out += THROW_SPEED) {
    const [x, y] = [from.x + Math.cos(angle) * out, from.y + Math.sin(angle) * out];
    if (hedge(grid, Math.floor(x / CELL), Math.floor(y / CELL))) return false;
  }
  return true;
}

/** A shot at each foe and moth that a throw could reach, nearest first. */
function shots(scene: Scene, own: SceneLantern): Shot[] {
  const foes = scene.lanterns.filter((other) => areFoes(own, other) && !(other.flags & Flags.Snuffed));
  return [...foes, ...scene.moths.filter((moth) => moth.health > 0)]
    .map((target: Body) => {
      const steps = (Math.hypot(target.x - own.x, target.y - own.y) / THROW_SPEED) * LEAD;
      const [dx, dy] = [target.x + target.vx * steps - own.x, target.y + target.vy * steps - own.y];
      return { angle: Math.atan2(dy, dx), distance: Math.hypot(dx, dy) };
    })
    .filter((shot) => shot.distance <= RANGE && clear(scene.arena.grid, own, shot))
    .sort((a, b) => a.distance - b.distance);
}

/** The direction of the nearest target, or null when there is none. */
export function nearestTarget(scene: Scene, own: SceneLantern): number | null {
  return shots(scene, own)[0]?.angle ?? null;
}

/** The direction of the target that `angle` points most nearly at, or `angle` itself when it points at none. */
export function assisted(scene: Scene, own: SceneLantern, angle: number): number {
  const miss = (shot: Shot) => Math.acos(Math.cos(shot.angle - angle));
  const best = shots(scene, own).sort((a, b) => miss(a) - miss(b))[0];
  return best && miss(best) <= CONE ? best.angle : angle;
}
