// Queues scene events until the playhead reaches their step, so that a hit sounds when it is seen.

import { type Event, EventKind, Flags, type Frame, PULSE_STEPS } from '../../../shared/protocol/protocol.ts';
import { byId, HISTORY } from './interpolation.ts';
import type { SceneEvent } from './scene.ts';

/** For each kind of event, the field that names the lantern that it affects. */
const SUBJECT: Partial<Record<EventKind, 'who' | 'whom'>> = {
  [EventKind.Hit]: 'whom',
  [EventKind.Pushed]: 'whom',
  [EventKind.Snuffed]: 'whom',
  [EventKind.Bite]: 'whom',
  [EventKind.Burn]: 'whom',
  [EventKind.Mend]: 'whom',
  [EventKind.Ambush]: 'whom',
  [EventKind.Glimmer]: 'who',
  [EventKind.Bonus]: 'who',
  [EventKind.Returned]: 'who',
  [EventKind.Banked]: 'who',
  [EventKind.Flare]: 'who',
  [EventKind.Charm]: 'who',
};

/** Whether the player makes this lantern's moves, so that prediction has shown them already. */
export function isPredicted(frame: Frame, id: number, you: number): boolean {
  return id === you && !((byId(frame.lanterns, id)?.flags ?? 0) & Flags.StandIn);
}

export class SceneEventQueue {
  readonly #you: number;
  #waiting: { step: number; atOnce: boolean; sceneEvent: SceneEvent }[] = [];

  constructor(you: number) {
    this.#you = you;
  }

  /** Adds an event. The own lantern is not drawn in the past, so events that affect it are delivered `atOnce`. */
  add(step: number, sceneEvent: SceneEvent, atOnce = false): void {
    this.#waiting.push({ step, atOnce, sceneEvent });
  }

  /** Adds a frame's events, and those that follow from comparing it with the previous frame. */
  read(frame: Frame, before: Frame | undefined): void {
    this.dropBefore(frame.step - HISTORY);
    for (const event of frame.events) this.add(frame.step, { is: 'event', event }, this.#befallsYou(event));
    if (!before) return;

    for (const { id, owner, kind, ...thrown } of frame.throws) {
      if (byId(before.throws, id) || isPredicted(frame, owner, this.#you)) continue;
      const { x, y } = byId(before.lanterns, owner) ?? thrown;
      this.add(before.step, { is: 'threw', who: owner, x, y, kind });
    }
    for (const { id, flags, ...now } of frame.lanterns) {
      // One that dashes out of hiding is not in the frame before.
      const was = byId(before.lanterns, id);
      if (!(flags & ~(was?.flags ?? 0) & Flags.Dashing) || isPredicted(frame, id, this.#you)) continue;
      const { x, y } = was ?? now;
      this.add(before.step, { is: 'dashed', who: id, x, y });
    }
    const sincePulse = frame.elapsed % PULSE_STEPS;
    if (frame.elapsed - sincePulse > before.elapsed) this.add(frame.step - sincePulse, { is: 'pulse' });
  }

  dropBefore(step: number): void {
    this.#waiting = this.#waiting.filter((entry) => entry.step >= step);
  }

  /** Removes and returns the events that the playhead has reached. */
  take(playhead: number): SceneEvent[] {
    const due: SceneEvent[] = [];
    this.#waiting = this.#waiting.filter(({ step, atOnce, sceneEvent }) => {
      if (!atOnce && step > playhead) return true;
      due.push(sceneEvent);
      return false;
    });
    return due;
  }

  #befallsYou(event: Event): boolean {
    const subject = SUBJECT[event.kind];
    return subject !== undefined && event[subject] === this.#you;
  }
}
