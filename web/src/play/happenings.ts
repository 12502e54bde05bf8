// Happenings wait here until the picture shows their moment, so that a hit sounds when it is seen.

import { type Event, EventKind, Flags, type Frame, PULSE_STEPS } from '../../../shared/protocol/protocol.ts';
import { byId, HISTORY } from './interpolation.ts';
import type { Happening } from './scene.ts';

/** The field that names the lantern that an event befalls. */
const SUBJECT: Partial<Record<EventKind, 'who' | 'whom'>> = {
  [EventKind.Hit]: 'whom',
  [EventKind.Pushed]: 'whom',
  [EventKind.Snuffed]: 'whom',
  [EventKind.Bite]: 'whom',
  [EventKind.Burn]: 'whom',
  [EventKind.Mend]: 'whom',
  [EventKind.Returned]: 'who',
  [EventKind.Banked]: 'who',
  [EventKind.Flare]: 'who',
  [EventKind.Charm]: 'who',
};

/** Whether the player makes this lantern's moves, so that prediction has shown them already. */
export function isPredicted(frame: Frame, id: number, you: number): boolean {
  return id === you && !((byId(frame.lanterns, id)?.flags ?? 0) & Flags.StandIn);
}

export class Happenings {
  readonly #you: number;
  #waiting: { step: number; atOnce: boolean; happening: Happening }[] = [];

  constructor(you: number) {
    this.#you = you;
  }

  /** Adds a happening. The own lantern is not drawn in the past, so what befalls it comes `atOnce`. */
  add(step: number, happening: Happening, atOnce = false): void {
    this.#waiting.push({ step, atOnce, happening });
  }

  /** Adds a frame's events, and what can be told from how it differs from the one before. */
  read(frame: Frame, before: Frame | undefined): void {
    this.dropBefore(frame.step - HISTORY);
    for (const event of frame.events) this.add(frame.step, { is: 'event', event }, this.#befallsYou(event));
    if (!before) return;

    for (const { id, owner, kind, ...thrown } of frame.throws) {
      if (byId(before.throws, id) || isPredicted(frame, owner, this.#you)) continue;
      const { x, y } = byId(before.lanterns, owner) ?? thrown;
      this.add(before.step, { is: 'threw', who: owner, x, y, kind });
    }
    for (const { id, x, y, flags } of before.lanterns) {
      const began = (byId(frame.lanterns, id)?.flags ?? 0) & ~flags & Flags.Dashing;
      if (!began || isPredicted(frame, id, this.#you)) continue;
      this.add(before.step, { is: 'dashed', who: id, x, y });
    }
    const sincePulse = frame.elapsed % PULSE_STEPS;
    if (frame.elapsed - sincePulse > before.elapsed) this.add(frame.step - sincePulse, { is: 'pulse' });
  }

  dropBefore(step: number): void {
    this.#waiting = this.#waiting.filter((entry) => entry.step >= step);
  }

  /** Hands over, once, all that the playhead has reached. */
  take(playhead: number): Happening[] {
    const due: Happening[] = [];
    this.#waiting = this.#waiting.filter(({ step, atOnce, happening }) => {
      if (!atOnce && step > playhead) return true;
      due.push(happening);
      return false;
    });
    return due;
  }

  #befallsYou(event: Event): boolean {
    const subject = SUBJECT[event.kind];
    return subject !== undefined && event[subject] === this.#you;
  }
}
