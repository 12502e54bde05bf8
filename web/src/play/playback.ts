// Playback of a replay. The server sends every broadcast of the round at once, and Playback feeds them
// to the same Stage that a live spectator has. To seek back, it feeds a new Stage from the start.

import { signal } from '@preact/signals-core';
import { STEPS_PER_SECOND } from '../../../shared/motion/motion.ts';
import {
  type Arena,
  decodeServer,
  EventKind,
  type Film,
  type Garden,
  type Panel,
  type Results,
  type Roster,
  type Snapshot,
  type Sync,
} from '../../../shared/protocol/protocol.ts';
import { msg, t } from '../i18n/index.ts';
import { InputRing } from './inputs.ts';
import { byId } from './interpolation.ts';
import type { Scene } from './scene.ts';
import { applySight } from './sight.ts';
import { type Broadcast, Stage } from './stage.ts';
import { clamp } from './steps.ts';

interface ReplayFrame extends Broadcast {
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

export type Missing = Pick<Film, 'missingStart' | 'missingMiddle' | 'missingEnd'>;

export interface Replay {
  playedAt: Date;
  /** Null if the recording stops before the round did. */
  results: Results | null;
  /** The steps of the round that the recording lacks. */
  missing: Missing;
  frames: [ReplayFrame, ...ReplayFrame[]];
  /** The round's clock at the last frame. */
  length: number;
}

/** The cause of the error for a replay with no frames. */
export const EMPTY = msg('This replay has nothing to show.');

export function readReplay(data: ArrayBuffer | Uint8Array): Replay {
  const frames: ReplayFrame[] = [];
  let film: Film | undefined;
  let results: Results | null = null;
  let sync: Sync | null = null;
  let panels: readonly Panel[] = [];
  let arena: Arena | undefined;
  let garden: Garden | undefined;
  let roster: Roster | undefined;
  let snapshot: Snapshot | undefined;
  for (const message of decodeServer(data)) {
    if (message.type === 'Film') film = message;
    else if (message.type === 'Results') results = message;
    else if (message.type === 'Sync') sync = message;
    else if (message.type === 'Board') panels = message.panels;
    // Each segment repeats the arena, and the renderer would draw a new object's ground anew.
    else if (message.type === 'Arena') arena ??= message;
    else if (message.type === 'Garden') garden = message;
    else if (message.type === 'Roster') roster = message;
    else if (message.type === 'Snapshot') snapshot = message;
    else if (message.type === 'Frame' && arena && garden && roster) {
      frames.push({ arena, garden, roster, sync, panels, snapshot, frame: message, own: undefined });
      snapshot = undefined;
    }
  }
  // A round that may still be on comes as a spectator gets it, with hidden lanterns where they were last seen.
  if (!results) for (const each of frames) Object.assign(each, applySight(each.frame, undefined));
  const [first, ...rest] = frames;
  if (!film || !first) throw new Error(t(EMPTY), { cause: EMPTY });
  return {
    playedAt: new Date(film.playedAt),
    results,
    missing: film,
    frames: [first, ...rest],
    length: (rest.at(-1) ?? first).frame.step,
  };
}

/** The largest thefts, in order of time, and far enough apart that each can be pointed at. */
export function bigThefts({ frames, length }: Replay, most: number): Theft[] {
  const all = frames.flatMap(({ frame, roster }) =>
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

/** A longer gap between two animation frames means a hidden tab, and playback does not advance through it. */
const LONGEST_GAP_MS = 250;

export class Playback {
  readonly replay: Replay;
  /** The round's clock. Set it to seek. */
  readonly position;
  readonly playing = signal(true);
  readonly speed = signal(1);
  /** As they were at the position. */
  readonly roster;
  readonly sync;
  readonly panels;

  #stage: Stage;
  /** How many frames the stage has received, and the position that was last shown. */
  #fed = 0;
  #shown: number;
  #drawnAt: number | null = null;

  constructor(replay: Replay) {
    const [{ frame, roster, sync, panels }] = replay.frames;
    this.replay = replay;
    this.position = signal(frame.step);
    this.roster = signal(roster);
    this.sync = signal(sync);
    this.panels = signal(panels);
    this.#shown = frame.step;
    this.#stage = this.#emptyStage();
  }

  scene(now: number): Scene | null {
    const { frames, length } = this.replay;
    const sought = this.position.peek() !== this.#shown;
    const passed = Math.min(now - (this.#drawnAt ?? now), LONGEST_GAP_MS);
    const steps = this.playing.peek() && !sought ? (passed * this.speed.peek() * STEPS_PER_SECOND) / 1000 : 0;
    const position = clamp(this.position.peek() + steps, frames[0].frame.step, length);
    if (position < this.#shown) {
      this.#stage = this.#emptyStage();
      this.#fed = 0;
    }
    this.#drawnAt = now;
    this.position.value = this.#shown = position;
    if (position === length) this.playing.value = false;

    const current = this.#feedPast(position);
    // Events that a seek has skipped make no sound.
    if (sought) this.#stage.events.dropBefore(position);
    this.roster.value = current.roster;
    this.sync.value = current.sync;
    this.panels.value = current.panels;
    return this.#stage.scene(position, position, current.roster.members);
  }

  /**
   * Feeds up to the first frame after the position, which interpolation needs. Returns the frame at or
   * before the position.
   */
  #feedPast(position: number): ReplayFrame {
    const { frames } = this.replay;
    const fedPast = () => (frames[this.#fed - 1]?.frame.step ?? -1) > position;
    for (let next = frames[this.#fed]; next && !fedPast(); next = frames[this.#fed]) {
      this.#stage.receive(next);
      this.#fed++;
    }
    return frames[this.#fed - (fedPast() ? 2 : 1)] ?? frames[0];
  }

  #emptyStage(): Stage {
    return new Stage(this.replay.frames[0].arena, 0, new InputRing(() => {}));
  }
}
