// What a player hears in a scene, and from where. It knows nothing of Web Audio.

import { CELL, STEPS_PER_SECOND } from '../../../shared/motion/motion.ts';
import { EventKind, Flags, Phase } from '../../../shared/protocol/protocol.ts';
import { Contacts } from '../play/contacts.ts';
import { isGoldenHour, isPutOut, perilOf, zonesIn } from '../play/game.ts';
import { type CoverState, isMoving, type Scene, type SceneEvent } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import * as recipes from './recipes.ts';
import { HERE, type Note, type Placing } from './synth.ts';
import { terrainSound } from './terrain.ts';

/** In cells: nothing further away is heard. */
const EARSHOT = 14;
/** Pickups less than this many seconds apart form a streak. */
const ROW_GAP = 1.1;
const BANKING_GAP = 0.09;
const CROWD = 12;
const HARMS: readonly EventKind[] = [EventKind.Hit, EventKind.Snuffed, EventKind.Bite];

const EXPOSED: readonly CoverState[] = ['found', 'givenAway'];

export interface Heard {
  notes: readonly Note[];
  placing: Placing;
}

/** A lantern to listen from, or the whole of a shared screen's arena. */
type Ear = Point | { across: number; gain: number } | undefined;

/** On a shared screen everything is heard, and more softly the more players there are. */
function wholeArena({ arena, lanterns, unseen }: Scene): Ear {
  return {
    across: arena.grid.width * CELL,
    gain: Math.min(1.4 / Math.sqrt(lanterns.length + unseen.length), 0.8),
  };
}

/** With no listening position, as for a spectator who sees the whole arena, every sound is faint. */
function place(ear: Ear, at: Point): Placing {
  if (!ear) return { gain: 0.2, pan: 0 };
  if ('across' in ear) return { gain: ear.gain, pan: (at.x / ear.across - 0.5) * 1.4 };
  const [dx, dy] = [(at.x - ear.x) / CELL, (at.y - ear.y) / CELL];
  return { gain: Math.max(0, 1 - Math.hypot(dx, dy) / EARSHOT) ** 2, pan: Math.tanh(dx / 7) * 0.8 };
}

/** How far the music has built up, from 0 to 1. */
export function tensionOf(scene: Scene): number {
  if (scene.phase !== Phase.Play) return 0;
  return isGoldenHour(scene) ? 1 : 0.2 + (0.7 * scene.elapsed) / (scene.elapsed + scene.left);
}

/** The parts of a scene whose change makes a sound. */
function signsOf(scene: Scene) {
  const { phase, garden, cover, own } = scene;
  const counting =
    phase === Phase.Countdown
      ? scene.wait
      : phase === Phase.Play && scene.left <= 5 * STEPS_PER_SECOND
        ? scene.left
        : 0;
  return {
    phase,
    second: Math.ceil(counting / STEPS_PER_SECOND),
    golden: isGoldenHour(scene),
    coming: garden.coming === garden.weather ? null : garden.coming,
    closed: cover.closed,
    cover: cover.state,
    greed: (own?.flags ?? 0) & (Flags.BigLoad | Flags.HugeLoad),
    carried: garden.things?.filter(({ carrier }) => carrier).length ?? 0,
    out: isPutOut(own?.role?.state),
    peril: own && perilOf(own, zonesIn(scene)),
    moving: garden.beacons.some(isMoving),
  };
}

export class Listener {
  #signs: ReturnType<typeof signsOf> | null = null;
  readonly #contacts = new Contacts();
  #inRow = 0;
  #gatheredAt = -Infinity;
  #bankingSince = 0;
  #bankedAt = 0;

  /** `now` is in seconds. */
  hear(scene: Scene, follow: number | null, now: number, shared = false): Heard[] {
    const followed = scene.lanterns.find(({ id }) => id === follow);
    const ear = shared ? wholeArena(scene) : followed;
    // A crowd's pickups and throws would be a din, and each note costs processor time.
    const crowded = shared && scene.lanterns.length > CROWD;
    const heard = scene.events
      .filter(({ is }) => !crowded || is === 'event' || is === 'pulse')
      .map((sceneEvent) => this.#answer(sceneEvent, follow, ear, now));
    for (const { terrain, col, row } of this.#contacts.since(scene)) {
      const at = { x: (col + 0.5) * CELL, y: (row + 0.5) * CELL };
      heard.push({ notes: terrainSound(terrain, scene.arena.theme), placing: place(ear, at) });
    }
    for (const notes of this.#announcements(scene)) heard.push({ notes, placing: HERE });
    if (!followed || !(followed.flags & Flags.Banking)) this.#bankingSince = now;
    else if (now - this.#bankedAt >= BANKING_GAP) {
      this.#bankedAt = now;
      heard.push({ notes: recipes.banking(now - this.#bankingSince), placing: HERE });
    }
    return heard.filter(({ placing }) => placing.gain > 0.01);
  }

  #answer(sceneEvent: SceneEvent, follow: number | null, ear: Ear, now: number): Heard {
    switch (sceneEvent.is) {
      case 'pulse':
        return { notes: recipes.PULSE, placing: HERE };
      case 'threw':
        return { notes: recipes.THROWS[sceneEvent.kind], placing: place(ear, sceneEvent) };
      case 'dashed':
        return { notes: recipes.DASH, placing: place(ear, sceneEvent) };
      case 'gathered': {
        const rich = sceneEvent.spark.value > 1;
        if (sceneEvent.who !== follow) {
          const { gain, pan } = place(ear, sceneEvent.spark);
          return { notes: recipes.gathered(0, false), placing: { gain: gain * 0.25, pan } };
        }
        this.#inRow = now - this.#gatheredAt < ROW_GAP ? this.#inRow + 1 : 0;
        this.#gatheredAt = now;
        return { notes: recipes.gathered(this.#inRow, rich), placing: HERE };
      }
      case 'event': {
        const { event } = sceneEvent;
        // A newer server may send a kind that is not known here.
        const notes = recipes.EVENTS[event.kind] ?? [];
        if (event.whom === follow && HARMS.includes(event.kind))
          return { notes: [...notes, ...recipes.HURT], placing: HERE };
        const { gain, pan } = place(ear, event);
        // The player's own hits and the beacon's move are heard at any distance.
        const news =
          event.kind === EventKind.BeaconMoved || (event.kind === EventKind.Hit && event.who === follow);
        return { notes, placing: { gain: news ? Math.max(gain, 0.7) : gain, pan } };
      }
    }
  }

  *#announcements(scene: Scene): Generator<Note[]> {
    const [was, is] = [this.#signs, signsOf(scene)];
    this.#signs = is;
    if (!was) return;
    if (is.second > 0 && is.second !== was.second) yield recipes.TICK;
    if (is.phase !== was.phase) {
      if (is.phase === Phase.Play) yield recipes.GO;
      if (is.phase === Phase.Results) yield recipes.FINISH;
      return;
    }
    if (is.closed !== was.closed) yield is.closed ? recipes.SHUTTERS_CLOSE : recipes.SHUTTERS_OPEN;
    if (is.cover === 'hidden' && was.cover === 'fading') yield recipes.HIDDEN;
    if (is.cover !== was.cover && EXPOSED.includes(is.cover)) yield recipes.EXPOSED;
    if (is.greed > was.greed) yield recipes.GREED;
    // These come from no place, so they tell nothing of a hidden carrier.
    if (is.carried !== was.carried) yield is.carried > was.carried ? recipes.TAKEN : recipes.DROPPED;
    if (is.out && !was.out) yield recipes.PUT_OUT;
    if (is.peril && !was.peril) yield recipes.PERIL;
    if (is.golden && !was.golden) yield recipes.GOLDEN;
    if (is.coming !== null && is.coming !== was.coming) yield recipes.WEATHER;
    if (is.moving && !was.moving) yield recipes.BEACON_WARNING;
  }
}
