// How a player finds a mode's things and zones: their labels, the arrows to them, and their marks on the minimap.

import { CELL } from '../../../shared/motion/motion.ts';
import { type Emblem, type Label, type Thing, ZoneLook } from '../../../shared/protocol/protocol.ts';
import { t } from '../i18n/index.ts';
import { serverText } from '../i18n/server.ts';
import { isWisp, perilOf, type SceneZone } from '../play/game.ts';
import type { Scene, SceneLantern } from '../play/scene.ts';
import { distance, type Point } from '../play/steps.ts';
import { paintEmblem, paintHome, paintTarget } from './art/emblems.ts';
import { dot } from './art/marks.ts';
import { boxed, TURN, variants } from './art/stamp.ts';
import { Captions } from './captions.ts';
import { thingColour } from './emblems.ts';
import { drawArrow, type MapMark } from './guides.ts';
import { mix } from './palette.ts';
import type { Stage } from './stage.ts';
import { zoneColour } from './zones.ts';

/** Arrows point to the nearest things and zones only: this many of each. */
const MOST_ARROWS = 3;

const thingSign = variants((emblem: Emblem, team: number) =>
  boxed(26, (brush) => paintEmblem(brush, emblem, team)),
);
const homeSign = variants((team: number, colour: string) =>
  boxed(24, (brush) => paintHome(brush, team, colour)),
);
const targetSign = variants((colour: string) => boxed(24, (brush) => paintTarget(brush, colour)));

/** The things and zones that the player sees. */
export interface Props {
  things: readonly Thing[];
  zones: readonly SceneZone[];
}

export class GameLabels {
  readonly #captions = new Captions();

  draw(stage: Stage, scene: Scene, { things, zones }: Props, labels: readonly Label[]): void {
    this.#captions.begin();
    const write = (name: string, at: Point, colour: string) => {
      const label = labels.find((each) => each.name === name);
      if (label) this.#captions.write(stage, at, serverText(label), 16, mix(colour, '#ffffff', 0.4));
    };
    for (const thing of things) if (!thing.carrier) write(thing.name, thing, thingColour(thing));
    // A zone's label hangs from its rim, clear of whatever stands in the middle.
    for (const zone of zones)
      write(zone.name, { x: zone.x, y: zone.y + zone.radius - CELL / 2 }, zoneColour(zone));
    for (const wisp of scene.lanterns.filter(isWisp))
      this.#captions.write(stage, wisp, wisp === scene.own ? t('You') : wisp.member.name, 13, '#c9d4ff', -1);
  }
}

function nearest<T extends Point>(places: readonly T[], to: Point): T[] {
  return places.toSorted((a, b) => distance(a, to) - distance(b, to)).slice(0, MOST_ARROWS);
}

export function drawGameArrows(stage: Stage, scene: Scene, props: Props, followed: SceneLantern): void {
  const carrying = props.things.some(({ carrier }) => carrier === followed.id);
  const benighted = perilOf(followed, props.zones) === 'night';
  const urgent = 1.12 + stage.throb(1.5) * 0.1;
  const isHome = ({ look, team }: SceneZone) =>
    look === ZoneLook.Base && [0, followed.member.team].includes(team);
  // A ring round a beacon has the beacon's arrow.
  const isBare = (zone: SceneZone) => !scene.garden.beacons.some((beacon) => distance(beacon, zone) < CELL);
  const goals = props.zones.filter((zone) =>
    zone.look === ZoneLook.Night ? benighted : zone.look === ZoneLook.Ring ? isBare(zone) : isHome(zone),
  );
  const zones = nearest(
    goals.filter((zone) => distance(zone, followed) > zone.radius),
    followed,
  );
  for (const thing of nearest(props.things, followed)) {
    // A thing that lies at home would hide the arrow to it.
    if (zones.some((zone) => isHome(zone) && distance(zone, thing) < CELL)) continue;
    drawArrow(stage, thing, thingColour(thing), thingSign(thing.emblem, thing.team), 1);
  }
  for (const zone of zones) {
    const colour = zoneColour(zone);
    const sign = isHome(zone) ? homeSign(zone.team, colour) : targetSign(colour);
    drawArrow(
      stage,
      zone,
      colour,
      sign,
      zone.look === ZoneLook.Night || (carrying && isHome(zone)) ? urgent : 0.9,
    );
  }
}

export function markProps({ arena: { grid } }: Scene, { things, zones }: Props, mark: MapMark): void {
  for (const zone of zones) {
    const colour = zoneColour(zone);
    const dots = Math.min(Math.ceil(zone.radius / CELL) * 6, 96);
    for (let i = 0; i < dots; i++) {
      const angle = (i / dots) * TURN;
      const [x, y] = [zone.x + Math.cos(angle) * zone.radius, zone.y + Math.sin(angle) * zone.radius];
      if (x > 0 && y > 0 && x < grid.width * CELL && y < grid.height * CELL) mark(dot(colour), { x, y }, 2.2);
    }
    if (zone.look === ZoneLook.Base) mark(homeSign(zone.team, colour), zone, 0.45, 0.8);
  }
  for (const thing of things) mark(thingSign(thing.emblem, thing.team), thing, 0.62);
}
