// Navigation aids: the minimap, the arrows to what is off screen, and the line of a stick's aim.

import { CELL, hedge, THROW_SPEED, THROW_STEPS } from '../../../shared/motion/motion.ts';
import { type Arena, Flags } from '../../../shared/protocol/protocol.ts';
import { areFoes, isMoving, type Scene, type SceneLantern } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import { dot } from './art/marks.ts';
import { boxed, type Stamp, variants } from './art/stamp.ts';
import { edged, oval, slab } from './art/strokes.ts';
import { paintCrystal } from './art/treasures.ts';
import { nearestBeacon } from './beacons.ts';
import type { Area } from './camera.ts';
import { chartPainter } from './chart.ts';
import { CROWN } from './labels.ts';
import { BEACON, colourOf, DANGER, INK, shapeOf } from './palette.ts';
import type { Stage } from './stage.ts';

const PADDING = 6;
/** From an arrow's middle to its tip, at its largest. */
const ARROW_REACH = 32;

/** With more lanterns than this, foes are smaller on the minimap. */
const MANY = 12;

const GEM = boxed(22, paintCrystal, 0.55);
const pip = variants((colour: string, shape: string, edge: string) =>
  boxed(8, (brush) => {
    brush.scale(0.8, 0.8);
    edged(brush, colour, edge, 0.5, shape);
  }),
);
/** A badge that points east. */
const pointer = variants((colour: string) =>
  boxed(56, (brush) => {
    edged(brush, colour, INK, 0.1, 'M.92 0L.6-.26Q.68 0 .6 .26Z');
    oval(brush, colour, 0, 0, 0.54);
    oval(brush, '#141a33', 0, 0, 0.47);
  }),
);

function chart({ grid, theme }: Arena, side: number): Stamp {
  const cell = (side - 2 * PADDING) / Math.max(grid.width, grid.height);
  const [width, height] = [grid.width * cell + 2 * PADDING, grid.height * cell + 2 * PADDING];
  return {
    width,
    height,
    paint(brush) {
      brush.translate(-width / 2, -height / 2);
      slab(brush, '#0d1226e6', 0, 0, width, height, 12);
      brush.strokeStyle = '#ffffff24';
      brush.stroke();
      brush.translate(PADDING, PADDING);
      brush.scale(cell, cell);
      // Faint, so that the lanterns stand out.
      brush.globalAlpha = 0.6;
      chartPainter(grid, theme)(brush);
    },
  };
}

/** Puts a sign on the minimap, at a place in motion's units. */
export type MapMark = (sign: Stamp, at: Point, size: number, alpha?: number) => void;

export class Minimap {
  readonly #chart: (side: number) => Stamp;

  constructor(arena: Arena) {
    this.#chart = variants((side: number) => chart(arena, side));
  }

  /** `more` adds marks, above the lanterns and below the followed one. */
  draw(
    stage: Stage,
    scene: Scene,
    followed: SceneLantern | undefined,
    area: Area,
    more: (mark: MapMark) => void,
  ): void {
    const { overlay, screen } = stage;
    const [left, top] = [area.left * screen.width, area.top * screen.height];
    // In steps, as a chart is kept for each size.
    const side = Math.floor(((area.right - area.left) * screen.width) / 4) * 4;
    if (side <= 2 * PADDING) return;
    const stamp = this.#chart(side);
    const scale = (stamp.width - 2 * PADDING) / (scene.arena.grid.width * CELL);
    const mark: MapMark = (sign, { x, y }, size, alpha = 1) =>
      overlay.put(sign, left + PADDING + x * scale, top + PADDING + y * scale, size, alpha);
    overlay.pin(stamp, left + stamp.width / 2, top + stamp.height / 2);
    for (const moth of scene.moths) mark(dot(DANGER), moth, 3 + moth.kind * 0.7, 0.8);
    for (const beacon of scene.garden.beacons) {
      mark(GEM, beacon, 0.65);
      if (isMoving(beacon))
        mark(GEM, { x: beacon.nextX, y: beacon.nextY }, 0.55, 0.45 + stage.throb(1) * 0.2);
    }
    // From the bottom up: foes, teammates edged in white, the leader, and the followed lantern in a ring.
    const others = scene.lanterns.filter(
      (lantern) => !(lantern.flags & Flags.Snuffed) && lantern !== followed,
    );
    const mates = others.filter((lantern) => followed && !areFoes(followed, lantern));
    const foeSize = others.length > MANY ? 0.75 : 1;
    for (const foe of others) {
      if (!mates.includes(foe)) mark(pip(colourOf(foe.member), shapeOf(foe.member), INK), foe, foeSize);
    }
    for (const mate of mates) mark(pip(colourOf(mate.member), shapeOf(mate.member), '#ffffff'), mate, 1);
    for (const leader of others) if (leader.flags & Flags.Leader) mark(CROWN, leader, 0.6);
    more(mark);
    if (!followed) return;
    mark(dot('#ffffff'), followed, 14);
    mark(dot(INK), followed, 10);
    mark(pip(colourOf(followed.member), shapeOf(followed.member), INK), followed, 1);
  }
}

/** Points to `target`, if that is off screen. */
export function drawArrow(
  stage: Stage,
  target: Point,
  colour: string,
  sign: Stamp,
  size: number,
  alpha = 1,
): void {
  const [x, y] = [target.x / CELL, target.y / CELL];
  if (stage.camera.sees(x, y, 0.5)) return;
  const at = stage.camera.arrowTo({ x, y }, stage.screen, ARROW_REACH);
  stage.overlay.put(pointer(colour), at.x, at.y, size, alpha, at.angle);
  stage.overlay.put(sign, at.x, at.y, size * 0.85, alpha);
}

export function drawArrows(stage: Stage, scene: Scene, followed: SceneLantern): void {
  const leader = scene.lanterns.find(({ flags }) => flags & Flags.Leader && !(flags & Flags.Snuffed));
  if (leader) drawArrow(stage, leader, colourOf(leader.member), CROWN, 0.9, 0.9);
  const beacon = nearestBeacon(scene, followed);
  if (!beacon) return;
  if (isMoving(beacon)) drawArrow(stage, { x: beacon.nextX, y: beacon.nextY }, BEACON, GEM, 0.8, 0.5);
  // The more sparks the player carries, the more the beacon's arrow stands out.
  const load = Math.min(followed.carried / scene.arena.fullLoad, 1);
  drawArrow(stage, beacon, BEACON, GEM, 1 + load * (0.12 + stage.throb(1.5) * 0.1));
}

/** Dots along a throw's path, as far as it would fly. */
export function drawAim(stage: Stage, scene: Scene, own: SceneLantern, angle: number): void {
  const range = (THROW_SPEED * THROW_STEPS) / CELL;
  for (let out = 0.8; out < range; out += 0.4) {
    const [x, y] = [own.x / CELL + Math.cos(angle) * out, own.y / CELL + Math.sin(angle) * out];
    if (hedge(scene.arena.grid, Math.floor(x), Math.floor(y))) return;
    stage.things.put(dot('#fff6e3'), x, y, 0.14, 0.95 - (out / range) * 0.6);
  }
}
