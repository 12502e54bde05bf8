// Takes somebody to each room of a tournament, and back to its bracket. The address stays t/CODE throughout,
// so this outlives the page's components, which give way to the room's.

import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { type Goodbye, Phase, Reason } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import type { Ending } from '../../net/link.ts';
import { titleUntilSeen } from '../parts/announcer.tsx';
import { enter, visit } from '../room/entry.ts';
import type { Visit } from '../room/visit.ts';
import { path } from '../router.ts';
import { LiveTournament } from './live.ts';
import { secretsOf, takeKeyFromAddress } from './secrets.ts';
import { roomFor, standingOf } from './standing.ts';

/** How long a heat's results are shown before the bracket returns. */
const RESULTS_MS = 7000;
const RETRY_MS = 2000;

/** After these, the room is not tried again unless the person asks. */
const FINAL: readonly Reason[] = [
  Reason.Displaced,
  Reason.Kicked,
  Reason.Banned,
  Reason.Locked,
  Reason.Packed,
];

const visible = signal(!document.hidden);
document.addEventListener('visibilitychange', () => {
  visible.value = !document.hidden;
});

export class Attendance {
  readonly live: LiveTournament;
  readonly standing = computed(() => {
    const tournament = this.live.latest.value;
    return tournament && standingOf(tournament, this.#secrets().number);
  });
  /** Why a room has last turned this person away. */
  readonly refusal = signal<Goodbye | null>(null);
  readonly declined = signal<readonly string[]>([]);

  readonly #chosen = signal<string | null>(null);
  /** True for a moment after a failure, before the next try. */
  readonly #resting = signal(false);
  readonly #wanted = computed(() => {
    const [tournament, standing] = [this.live.latest.value, this.standing.value];
    if (!tournament || !standing) return null;
    const organiser = !!this.#secrets().key;
    return roomFor(tournament, standing, {
      chosen: this.#chosen.value,
      declined: this.declined.value,
      organiser,
    });
  });
  /** The visit that this has begun and not ended. */
  #entered: Visit | null = null;
  readonly #effects: (() => void)[];

  readonly #onScreen: boolean;

  constructor(code: string, onScreen: boolean) {
    this.#onScreen = onScreen;
    takeKeyFromAddress(code);
    this.live = new LiveTournament(code);
    this.#effects = [effect(() => this.#move()), effect(() => this.#leaveResults())];
  }

  stop(): void {
    this.live.stop();
    for (const stop of this.#effects) stop();
  }

  /** Goes to a room, also one that was left: to play if the person has a seat in it, and otherwise to watch. */
  go(room: string): void {
    batch(() => {
      this.declined.value = this.declined.peek().filter((code) => code !== room);
      this.#chosen.value = room;
    });
  }

  /** A shared screen is a visitor, also in the browser of the organiser or of an entrant. */
  #secrets(): Partial<ReturnType<typeof secretsOf>> {
    return this.#onScreen ? {} : secretsOf(this.live.code);
  }

  #move(): void {
    const [current, wanted, free] = [visit.value, this.#wanted.value, visible.value && !this.#resting.value];
    const [why, admitted] = [current?.refusal.value, current?.admitted.value];
    untracked(() => {
      const left = this.#entered !== current ? this.#entered : null;
      this.#entered = current;
      if (left) return this.#decline(left.code); // by the room's own button
      if (current && why) return this.#refused(current, why);
      if (admitted) this.refusal.value = null;
      // Somebody who is in a room is moved only to a seat, or to where they have asked to go.
      const moves =
        wanted &&
        wanted.code !== current?.code &&
        (!current || !wanted.audience || wanted.code === this.#chosen.peek());
      if (!moves) return;
      // A hidden tab would take the seat from the one that is being looked at.
      if (document.hidden && !wanted.audience) titleUntilSeen(t('Your heat is starting'));
      if (!free) return;
      enter({
        ...wanted,
        tournament: this.live.code,
        token: this.#secrets().pass ?? '',
        screen: this.#onScreen,
      });
      this.#entered = visit.peek();
    });
  }

  #refused(current: Visit, why: Ending): void {
    const goodbye = why === 'unreachable' ? null : why;
    // A room that has gone is no fault: the bracket is about to name another, or none.
    if (goodbye && goodbye.reason !== Reason.RoomClosed && goodbye.reason !== Reason.NoSuchRoom)
      this.refusal.value = goodbye;
    if (goodbye?.reason === Reason.Stale) return; // the page reloads
    this.#end(current);
    if (goodbye && FINAL.includes(goodbye.reason)) this.#decline(current.code);
    this.#resting.value = true;
    setTimeout(
      () => {
        this.#resting.value = false;
      },
      RETRY_MS * (0.5 + Math.random()),
    );
  }

  #leaveResults(): (() => void) | undefined {
    const current = visit.value;
    if (current?.readout.phase.value !== Phase.Results) return;
    const timer = setTimeout(() => {
      batch(() => {
        this.#decline(current.code);
        this.#end(current);
      });
    }, RESULTS_MS);
    return () => clearTimeout(timer);
  }

  #decline(room: string): void {
    this.declined.value = [...this.declined.peek(), room];
    if (this.#chosen.peek() === room) this.#chosen.value = null;
  }

  #end(current: Visit): void {
    current.close();
    this.#entered = null;
    visit.value = null;
  }
}

let attending: Attendance | null = null;

/** Returns the attendance of the tournament in the address, which lasts until the address changes. */
export function attend(code: string, onScreen = false): Attendance {
  if (attending?.live.code === code) return attending;
  const [begun, at] = [untracked(() => new Attendance(code, onScreen)), path.peek()];
  attending = begun;
  const stop = path.subscribe((now) => {
    if (now === at) return;
    begun.stop();
    if (attending === begun) attending = null;
    stop();
  });
  return begun;
}
