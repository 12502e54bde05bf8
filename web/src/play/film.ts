// A replay as the server has played it: every broadcast of a round, held whole. A projector feeds
// them to the same stage that a live spectator has, so seeking is only feeding a new stage faster.

import { signal } from '@preact/signals-core';
import { STEPS_PER_SECOND } from '../../../shared/motion/motion.ts';
import {
  type Arena,
  decodeServer,
  EventKind,
  type Garden,
  type Panel,
  type Results,
  type Roster,
  type Snapshot,
  type Sync,
} from '../../../shared/protocol/protocol.ts';
import { InputRing } from './inputs.ts';
import { byId } from './interpolation.ts';
import type { Scene } from './scene.ts';
import { type Broadcast, Stage } from './stage.ts';
import { clamp } from './steps.ts';

interface Shot extends Broadcast {
  roster: Roster;
  sync: Sync | null;
  panels: readonly Panel[];
}

export interface Theft {
  step: number;
  /** The thief's id. */
  who: number;
  thief: string;
  victim: string;
  amount: number;
}

export interface Film {
  playedAt: Date;
  /** Null if the recording stops before the round did. */
  results: Results | null;
  shots: [Shot, ...Shot[]];
  /** The round's clock at the last shot. */
  length: number;
}

export function readFilm(data: ArrayBuffer | Uint8Array): Film {
  const shots: Shot[] = [];
  let playedAt = new Date(0);
  let results: Results | null = null;
  let sync: Sync | null = null;
  let panels: readonly Panel[] = [];
  let arena: Arena | undefined;
  let garden: Garden | undefined;
  let roster: Roster | undefined;
  let snapshot: Snapshot | undefined;
  for (const message of decodeServer(data)) {
    if (message.type === 'Film') playedAt = new Date(message.playedAt);
    else if (message.type === 'Results') results = message;
    else if (message.type === 'Sync') sync = message;
    else if (message.type === 'Board') panels = message.panels;
    // Each segment repeats the arena, and the renderer would draw a new object's ground anew.
    else if (message.type === 'Arena') arena ??= message;
    else if (message.type === 'Garden') garden = message;
    else if (message.type === 'Roster') roster = message;
    else if (message.type === 'Snapshot') snapshot = message;
    else if (message.type === 'Frame' && arena && garden && roster) {
      shots.push({ arena, garden, roster, sync, panels, snapshot, frame: message, own: undefined });
      snapshot = undefined;
    }
  }
  const [first, ...rest] = shots;
  if (!first) throw new Error('This replay has nothing to show.');
  return { playedAt, results, shots: [first, ...rest], length: (rest.at(-1) ?? first).frame.step };
}

/** The largest thefts, in order of time, and far enough apart that each can be pointed at. */
export function bigThefts({ shots, length }: Film, most: number): Theft[] {
  const all = shots.flatMap(({ frame, roster }) =>
    frame.events.flatMap(({ kind, who, whom, amount }) => {
      const [thief, victim] = [byId(roster.members, who)?.name, byId(roster.members, whom)?.name];
      const robbed = (kind === EventKind.Hit || kind === EventKind.Snuffed) && amount > 1;
      return robbed && thief && victim ? { step: frame.step, who, thief, victim, amount } : [];
    }),
  );
  const chosen: Theft[] = [];
  for (const theft of all.sort((a, b) => b.amount - a.amount)) {
    const crowded = chosen.some(({ step }) => Math.abs(step - theft.step) < length / (1.5 * most));
    if (!crowded && chosen.length < most) chosen.push(theft);
  }
  return chosen.sort((a, b) => a.step - b.step);
}

/** A longer gap between two pictures is a hidden tab, through which the film waits. */
const LONGEST_PICTURE_MS = 250;

export class Projector {
  readonly film: Film;
  /** The round's clock. Set it to seek. */
  readonly position;
  readonly playing = signal(true);
  readonly speed = signal(1);
  /** As they were at the position. */
  readonly roster;
  readonly sync;
  readonly panels;

  #stage: Stage;
  /** The number of shots that the stage has had, and the position that it has shown. */
  #fed = 0;
  #shown: number;
  #pictureAt: number | null = null;

  constructor(film: Film) {
    const [{ frame, roster, sync, panels }] = film.shots;
    this.film = film;
    this.position = signal(frame.step);
    this.roster = signal(roster);
    this.sync = signal(sync);
    this.panels = signal(panels);
    this.#shown = frame.step;
    this.#stage = this.#emptyStage();
  }

  scene(now: number): Scene | null {
    const { shots, length } = this.film;
    const sought = this.position.peek() !== this.#shown;
    const passed = Math.min(now - (this.#pictureAt ?? now), LONGEST_PICTURE_MS);
    const steps = this.playing.peek() && !sought ? (passed * this.speed.peek() * STEPS_PER_SECOND) / 1000 : 0;
    const position = clamp(this.position.peek() + steps, shots[0].frame.step, length);
    if (position < this.#shown) {
      this.#stage = this.#emptyStage();
      this.#fed = 0;
    }
    this.#pictureAt = now;
    this.position.value = this.#shown = position;
    if (position === length) this.playing.value = false;

    const current = this.#feedPast(position);
    // What was jumped over makes no sound.
    if (sought) this.#stage.happenings.dropBefore(position);
    this.roster.value = current.roster;
    this.sync.value = current.sync;
    this.panels.value = current.panels;
    return this.#stage.scene(position, position, current.roster.members);
  }

  /** Feeds up to the first shot after the position, to blend towards. Returns the one at or before it. */
  #feedPast(position: number): Shot {
    const { shots } = this.film;
    const fedPast = () => (shots[this.#fed - 1]?.frame.step ?? -1) > position;
    for (let shot = shots[this.#fed]; shot && !fedPast(); shot = shots[++this.#fed])
      this.#stage.receive(shot);
    return shots[this.#fed - (fedPast() ? 2 : 1)] ?? shots[0];
  }

  #emptyStage(): Stage {
    return new Stage(this.film.shots[0].arena, 0, new InputRing(() => {}));
  }
}
