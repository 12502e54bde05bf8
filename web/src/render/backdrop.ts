// The animation behind the home page. It is not the game: it uses the game's movement code,
// and fakes the other rules.

import {
  type Body,
  Buttons,
  CELL,
  DIRECTIONS,
  type Flight,
  fly,
  type Grid,
  hedge,
  launch,
  move,
  PICKUP_REACH,
  SETTLE_STEPS,
  STEPS_PER_SECOND,
  THROW_REACH,
} from '../../../shared/motion/motion.ts';
import {
  Charm,
  EventKind,
  Flags,
  MAX_FLAME,
  MothKind,
  MothState,
  Phase,
  ThrowKind,
  Weather,
} from '../../../shared/protocol/protocol.ts';
import { NO_COVER, type Scene, type SceneLantern, type SceneThrow } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import { scatter } from './art/strokes.ts';

/** No lantern has id 0, so the camera rests in the middle. */
export const BACKDROP_VIEW = { follow: 0, overlays: false };

/** The top left quarter; the others mirror it. */
const QUARTER = [
  '............',
  '............',
  '.......##...',
  '............',
  '..#.........',
  '..#.........',
  '.....###....',
  '............',
  '............',
  '...#........',
  '...#........',
];
const PLAYERS = 9;
const SPARKS = 70;
const FULL_LOAD = 14;
const BEACON = { x: 18 * CELL, y: 13 * CELL };
const BEACON_RADIUS = 1.4 * CELL;
/** It is first shown this far in, when there is something to see. */
const OPENING_STEPS = 2 * STEPS_PER_SECOND;
const BEACON_STEPS = 30 * STEPS_PER_SECOND;

interface Actor {
  lantern: SceneLantern;
  body: Body;
  /** Until this step it walks off in `detour`, having run into a hedge. */
  detourUntil: number;
  detour: number;
}

const distance = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const towards = (from: Point, to: Point) =>
  Math.round((Math.atan2(to.y - from.y, to.x - from.x) / (2 * Math.PI)) * DIRECTIONS) & (DIRECTIONS - 1);

function makeGrid(): Grid {
  const rows = [...QUARTER, ...[...QUARTER].reverse()].map((row) => [...row, ...[...row].reverse()]);
  return {
    width: rows[0]?.length ?? 0,
    height: rows.length,
    cells: Uint8Array.from(rows.flat(), (cell) => Number(cell === '#')),
  };
}

function makeActor(slot: number, { x, y }: Point): Actor {
  const id = slot + 1;
  const member = {
    id,
    name: '',
    bot: true,
    seated: true,
    connected: true,
    ready: true,
    muted: false,
    slot,
    team: 0,
    wins: 0,
    total: 0,
    level: 0,
    look: slot % 8,
    person: 0,
  };
  const pace = { speed: 55, windX: 0, windY: 0 };
  return {
    lantern: { id, x, y, vx: 0, vy: 0, flame: MAX_FLAME, carried: slot, flags: 0, member },
    body: {
      x,
      y,
      vx: 0,
      vy: 0,
      facing: 0,
      dash: 0,
      dashWait: 0,
      throwWait: 0,
      heldUntil: 0,
      pace,
      next: pace,
      nextAt: 0,
    },
    detourUntil: 0,
    detour: 0,
  };
}

class Show {
  readonly scene: Scene;
  #rolls = 0;
  readonly #grid = makeGrid();
  readonly #actors = Array.from({ length: PLAYERS }, (_, slot) => makeActor(slot, this.#openPlace()));
  #flights: (Flight & SceneThrow)[] = [];
  #serial = 0;

  constructor() {
    this.scene = {
      arena: {
        type: 'Arena',
        round: 0,
        grid: this.#grid,
        beaconRadius: BEACON_RADIUS,
        fullLoad: FULL_LOAD,
        goldenSteps: 0,
        light: false,
      },
      garden: {
        type: 'Garden',
        beacons: [],
        nests: [],
        marks: [],
        weather: Weather.Clear,
        coming: Weather.Clear,
        comingAt: 0,
        wind: 0,
      },
      phase: Phase.Play,
      wait: 0,
      elapsed: 0,
      left: Infinity,
      own: null,
      cooldowns: { dash: 0, throw: 0, flare: 0 },
      cover: NO_COVER,
      unseen: [],
      lanterns: this.#actors.map((actor) => actor.lantern),
      throws: [],
      moths: [MothKind.Flutter, MothKind.Frostwing, MothKind.Flutter].map((kind, i) => ({
        id: i + 1,
        kind,
        state: MothState.Patrol,
        x: 0,
        y: 0,
        vx: 0,
        vy: 0,
        health: 100,
        ring: 0,
      })),
      sparks: [],
      events: [],
    };
    this.step();
  }

  step(): void {
    const { scene } = this;
    const since = scene.elapsed - (scene.elapsed % BEACON_STEPS);
    scene.elapsed++;
    scene.garden.beacons = [
      { ...BEACON, nextX: BEACON.x, nextY: BEACON.y, since, until: since + BEACON_STEPS },
    ];
    while (scene.sparks.length < SPARKS) this.#drop(this.#openPlace(), null);
    for (const spark of scene.sparks) spark.age++;
    for (const actor of this.#actors) this.#act(actor);
    this.#flights = this.#flights.filter((flight) => fly(flight, this.#grid) && !this.#hits(flight));
    scene.throws = this.#flights;
    for (const moth of scene.moths) {
      const turn = scene.elapsed / 400 + moth.id * 2.1;
      const [x, y] = [
        (12 + Math.cos(turn) * 8) * CELL,
        (11 + Math.sin(turn * (1 + moth.id * 0.3)) * 4.5) * CELL,
      ];
      Object.assign(moth, { vx: x - moth.x, vy: y - moth.y, x, y });
    }
  }

  #act(actor: Actor): void {
    const { scene } = this;
    const { lantern, body } = actor;
    const banking = lantern.carried > 0 && distance(body, BEACON) < BEACON_RADIUS;
    if (banking && scene.elapsed % 8 === 0) lantern.carried--;
    const spark = scene.sparks.reduce((best, other) =>
      distance(body, other) < distance(body, best) ? other : best,
    );
    if (spark.age > SETTLE_STEPS && distance(body, spark) < PICKUP_REACH && scene.sparks.length > 1) {
      scene.sparks.splice(scene.sparks.indexOf(spark), 1);
      scene.events.push({ is: 'gathered', who: lantern.id, spark });
      lantern.carried += spark.value;
    }
    const rival = scene.lanterns.find(
      (other) => other !== lantern && other.carried > 5 && distance(body, other) < 5 * CELL,
    );
    const aim = rival ? towards(body, rival) : 0;
    const goal = lantern.carried >= FULL_LOAD ? BEACON : spark;
    const heading = scene.elapsed < actor.detourUntil ? actor.detour : towards(body, goal);
    const buttons = (banking ? 0 : Buttons.Move) | (rival && this.#luck() < 0.006 ? Buttons.Throw : 0);
    const threw = move(body, this.#grid, scene.elapsed, { buttons, heading, aim, lag: 0 });
    if (threw) {
      this.#flights.push({
        ...launch(body, aim),
        key: this.#serial++,
        owner: lantern.id,
        kind: ThrowKind.Spark,
      });
      scene.events.push({ is: 'threw', who: lantern.id, x: body.x, y: body.y, kind: ThrowKind.Spark });
    }
    if (!banking && distance(body, lantern) < 6 && scene.elapsed >= actor.detourUntil) {
      actor.detour = heading + DIRECTIONS / 4;
      actor.detourUntil = scene.elapsed + 40;
    }
    Object.assign(lantern, {
      x: body.x,
      y: body.y,
      vx: body.vx,
      vy: body.vy,
      flags: banking ? Flags.Banking : 0,
    });
  }

  #hits(flight: SceneThrow): boolean {
    const struck = this.#actors.find(
      ({ lantern }) => lantern.id !== flight.owner && distance(lantern, flight) < THROW_REACH,
    );
    if (!struck) return false;
    const { lantern, body } = struck;
    const amount = Math.ceil(lantern.carried / 2);
    lantern.carried -= amount;
    Object.assign(body, { vx: flight.vx, vy: flight.vy });
    for (let i = 0; i < amount; i++) this.#drop(this.#openPlace(body), body);
    const event = { kind: EventKind.Hit, who: flight.owner, whom: lantern.id, amount, x: body.x, y: body.y };
    this.scene.events.push({ is: 'event', event });
    return true;
  }

  #drop({ x, y }: Point, from: Point | null): void {
    const value = !from && this.#luck() < 0.06 ? 5 : 1;
    const [fromX, fromY] = from ? [from.x - x, from.y - y] : [0, 0];
    this.scene.sparks.push({ id: this.#serial++, x, y, value, charm: Charm.None, fromX, fromY, age: 0 });
  }

  #luck(): number {
    return scatter(this.#rolls++, 0);
  }

  #openPlace(near?: Point): Point {
    const { width, height } = this.#grid;
    for (;;) {
      const col = near ? near.x / CELL + (this.#luck() - 0.5) * 5 : this.#luck() * width;
      const row = near ? near.y / CELL + (this.#luck() - 0.5) * 5 : this.#luck() * height;
      const within = (at: number) => Math.round((Math.floor(at) + 0.35 + (at % 1) * 0.3) * CELL);
      if (!hedge(this.#grid, Math.floor(col), Math.floor(row))) return { x: within(col), y: within(row) };
    }
  }
}

/** Returns a function that moves the scene on by some steps, and returns it. Draw it with BACKDROP_VIEW. */
export function createBackdrop(): (steps: number) => Scene {
  const show = new Show();
  for (let step = 0; step < OPENING_STEPS; step++) show.step();
  return (steps) => {
    show.scene.events = [];
    for (let step = 0; step < steps; step++) show.step();
    return show.scene;
  };
}
