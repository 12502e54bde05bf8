// A mode's zones. Each look has a rim of its own, so that none is told by its colour alone.

import { CELL } from '../../../shared/motion/motion.ts';
import { ZoneLook } from '../../../shared/protocol/protocol.ts';
import type { SceneZone } from '../play/game.ts';
import type { Point } from '../play/steps.ts';
import { paintHome, paintTeamShape, paintWarning } from './art/emblems.ts';
import { bubble, disc, glow } from './art/marks.ts';
import { boxed, TURN, variants } from './art/stamp.ts';
import { type Circle, type Pen, segment } from './lines.ts';
import { DANGER, GOLD, teamColour } from './palette.ts';
import type { Stage } from './stage.ts';

const DUSK = '#d9b8ff';
/** The light that is left out in the night, and how much of all other light it smothers. */
const NIGHT_LIGHT = '#1c0620';
const NIGHT_DEPTH = 0.74;

const HAZARD = boxed(0.9, (brush) => paintWarning(brush, DANGER));
const teamMark = variants((team: number) => boxed(0.42, (brush) => paintTeamShape(brush, team), 1.1));
const home = variants((team: number, colour: string) =>
  boxed(1.5, (brush) => paintHome(brush, team, colour)),
);

export function zoneColour({ look, team }: SceneZone): string {
  if (look === ZoneLook.Night) return DUSK;
  if (look === ZoneLook.Danger) return DANGER;
  return team > 0 ? teamColour(team) : GOLD;
}

function inCells({ x, y, radius }: Circle): Circle {
  return { x: x / CELL, y: y / CELL, radius: radius / CELL };
}

/** The place at `share` of the way through one part of a rim, and `out` cells outside it. */
type RimPart = (share: number, out?: number) => Point;

/** Cuts a circle into parts about `length` cells long, and calls `draw` for those on screen. */
function round(
  stage: Stage,
  circle: Circle,
  length: number,
  spin: number,
  draw: (at: RimPart) => void,
): void {
  const { x, y, radius } = circle;
  // The count is a multiple of eight, so that it seldom changes while a zone shrinks.
  const count = 8 * Math.ceil((radius * TURN) / length / 8);
  let index = 0;
  const at: RimPart = (share, out = 0) => {
    const angle = ((index + share) / count) * TURN + spin;
    return { x: x + Math.cos(angle) * (radius + out), y: y + Math.sin(angle) * (radius + out) };
  };
  for (; index < count; index++) {
    const start = at(0);
    if (stage.camera.sees(start.x, start.y, length + 1)) draw(at);
  }
}

/** A line round a circle, of which the share `inked` is drawn and the rest is gaps. */
function rim(stage: Stage, pen: Pen, circle: Circle, inked = 1.06, spin = 0): void {
  const length = inked < 1 ? 0.55 : Math.min(0.2 * Math.sqrt(circle.radius) + 0.05, 1);
  round(stage, circle, length, spin, (at) => segment(stage.floor, pen, at(0), at(inked)));
}

function drawRing(stage: Stage, circle: Circle, colour: string, team: number): void {
  const spin = stage.calm ? 0 : (stage.time * 0.5) / Math.max(circle.radius, 1);
  rim(stage, { colour, width: 0.13 }, circle, 0.6, spin);
  if (team === 0) return;
  round(stage, circle, 2.4, -spin, (at) => {
    const { x, y } = at(0, -0.42);
    stage.floor.put(teamMark(team), x, y, 1, 0.85);
  });
}

function drawBase(stage: Stage, circle: Circle, colour: string, team: number): void {
  rim(stage, { colour, width: 0.13 }, circle);
  if (circle.radius < 1) return;
  rim(stage, { colour, width: 0.04 }, { ...circle, radius: circle.radius - 0.22 });
  stage.floor.put(home(team, colour), circle.x, circle.y, 1, 0.3);
}

function drawDanger(stage: Stage, circle: Circle): void {
  const pen = { colour: DANGER, width: 0.09 };
  round(stage, circle, 0.8, 0, (at) => {
    segment(stage.floor, pen, at(0), at(0.5, -0.3));
    segment(stage.floor, pen, at(0.5, -0.3), at(1));
  });
  stage.floor.put(HAZARD, circle.x, circle.y, 1, 0.7 + stage.throb(1) * 0.2);
}

function drawNightEdge(stage: Stage, zone: SceneZone, circle: Circle): void {
  stage.light.put(disc(DUSK), circle.x, circle.y, circle.radius, 0.1);
  rim(stage, { colour: DUSK, width: 0.09 }, circle);
  round(stage, circle, 1.2, 0, (at) => {
    const { x, y } = at(0, 0.35);
    stage.glows.put(glow('#8a2ad0'), x, y, 2.2, 0.3);
  });
  // Where it is closing to.
  if (!zone.lantern && zone.to.radius < zone.radius)
    rim(stage, { colour: DUSK, width: 0.04, alpha: 0.6 }, inCells(zone.to), 0.4);
}

export function drawZones(stage: Stage, zones: readonly SceneZone[]): void {
  for (const zone of zones) {
    const [circle, colour] = [inCells(zone), zoneColour(zone)];
    if (!stage.camera.sees(circle.x, circle.y, circle.radius + 2)) continue;
    if (zone.look === ZoneLook.Night) {
      drawNightEdge(stage, zone, circle);
      continue;
    }
    // A large zone is lit faintly, or it would take the dark out of the round.
    const strength = Math.min(3 / circle.radius, 1);
    stage.light.shine(colour, circle.x, circle.y, circle.radius + 2, 0.55 * strength);
    stage.light.put(bubble(colour), circle.x, circle.y, circle.radius * 1.08, 0.7 * strength);
    if (zone.look === ZoneLook.Danger) drawDanger(stage, circle);
    else if (zone.look === ZoneLook.Base) drawBase(stage, circle, colour, zone.team);
    else drawRing(stage, circle, colour, zone.team);
  }
}

/** Call it after every light of the frame. */
export function drawNight(stage: Stage, zones: readonly SceneZone[]): void {
  const shelters = zones.filter(({ look }) => look === ZoneLook.Night).map(inCells);
  if (shelters.length > 0) stage.light.smotherOutside(shelters, NIGHT_LIGHT, NIGHT_DEPTH);
}
