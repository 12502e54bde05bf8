// Entering and leaving rooms, and keeping the address bar in step with that.

import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { MAX_ROUND_SECONDS, RESUME_SECONDS, Reason } from '../../../../shared/protocol/protocol.ts';
import { stored } from '../../storage/stored.ts';
import { api } from '../api.ts';
import { name } from '../identity.ts';
import { navigate, path } from '../router.ts';
import { BUILD } from '../served.ts';
import { cleanCode } from './code.ts';
import { takeHostKey } from './host-key.ts';
import { SEAT_LOST, seat } from './seat.ts';
import { isPlayRoom, soloOrigin } from './solo.ts';
import { type Request, Visit } from './visit.ts';

/** The current visit to a room, or the one that was just refused. */
export const visit = signal<Visit | null>(null);

/** A visit that the player has left, whose link is still telling the server so. */
const departing = signal<Visit | null>(null);

/** The code in an address of the form r/CODE. */
export const codeInAddress = computed(() =>
  path.value.startsWith('r/') ? cleanCode(`/${path.value}`) : null,
);

/**
 * The hostless room that this browser was last in. A closed tab's seat is reclaimed by the device, but only on
 * the room's own node, which Play without a code may not reach.
 */
const lastPlayed = stored<{ code: string; at: number } | null>(
  'lastPlayed',
  null,
  (value) => typeof (value as { code?: unknown } | null)?.code === 'string',
);

/** `at` is renewed with each roster, which may be a whole round apart. */
const LAST_PLAYED_MS = (MAX_ROUND_SECONDS + 2 * RESUME_SECONDS) * 1000;

/** Survives the reload of a stale page: the stale build's name, and the join request to send again. */
const reloaded = stored<{ build: string; request?: Request } | null>(
  'reloaded',
  null,
  (value) => typeof (value as { build?: unknown } | null)?.build === 'string',
  'session',
);

/** Asks to enter a room. An empty code is any hostless room. */
export function enter(request: Request): void {
  const code = cleanCode(request.code);
  const kept = seat.peek()?.code === code ? seat.peek() : null;
  const rename = kept?.name !== undefined && kept.name !== name.peek() && !request.resuming;
  batch(() => {
    if (departing.peek()?.code === code) {
      departing.peek()?.close();
      departing.value = null;
    }
    visit.peek()?.close();
    visit.value = new Visit(request, request.token ?? kept?.token ?? '', rename);
  });
}

/** Enters a hostless room. It prefers one that may still keep a seat, so that the player is not seated twice. */
export function play(): void {
  if (visit.peek()) return;
  const [kept, last] = [seat.peek(), lastPlayed.peek()];
  if (kept?.hostless && !kept.watch) enter({ code: kept.code, orAny: true });
  else if (last && Date.now() - last.at < LAST_PLAYED_MS) enter({ code: last.code, orAny: true });
  else enter({ code: '' });
}

/** Forgets the seat in a room that no longer keeps it. */
export function forgetSeat(code: string | undefined): void {
  if (seat.peek()?.code === code) seat.value = null;
  if (lastPlayed.peek()?.code === code) lastPlayed.value = null;
}

/** Opens a lobby and enters it, as its host. */
export async function hostGame(settings: object = {}): Promise<void> {
  enter(await api<{ code: string }>('rooms', 'POST', settings));
}

/** Gives up the seat, and goes home, or to where a solo room came from. Until the server has heard, the seat is remembered, and Play takes it again. */
export function leave(): void {
  const [current, kept] = [visit.peek(), seat.peek()];
  batch(() => {
    if (kept && kept.code === current?.code) seat.value = { ...kept, left: true };
    current?.leave();
    departing.value = current;
    visit.value = null;
    if (!current?.request.tournament) navigate(soloOrigin(current?.session.roster.peek()) ?? '');
  });
}

export function followAddress(): void {
  takeHostKey();
  // The host's link, opened in a tab that has the room already, loads no page.
  addEventListener('hashchange', () => {
    const current = visit.peek();
    if (takeHostKey() && current) enter(current.again());
  });

  effect(() => {
    const code = codeInAddress.value;
    path.value;
    untracked(() => arriveAt(code));
  });

  effect(() => {
    const current = visit.value;
    const welcome = current?.session.welcome.value;
    if (!welcome || current.refusal.value || current.request.tournament) return;
    const watch = current.you.value?.seated === false;
    const hostless = isPlayRoom(current.session.roster.value);
    seat.value = { code: welcome.code, token: welcome.token, watch, hostless, name: current.name };
    if (hostless) lastPlayed.value = watch ? null : { code: welcome.code, at: Date.now() };
    const address = `r/${welcome.code}${current.request.screen ? '/screen' : ''}`;
    untracked(() => navigate(address, codeInAddress.value === null ? 'push' : 'replace'));
  });

  effect(() => {
    const why = departing.value?.refusal.value;
    if (why && why !== 'unreachable') forgetSeat(departing.peek()?.code);
  });

  effect(() => {
    const why = visit.value?.refusal.value;
    if (!why || why === 'unreachable') return;
    const current = visit.peek();
    if (SEAT_LOST.includes(why.reason)) forgetSeat(current?.code);
    if (current?.request.orAny && !current.session.welcome.peek() && why.reason !== Reason.Unavailable)
      return untracked(() => enter({ code: '' }));
    if (why.reason === Reason.Stale && reloaded.peek()?.build !== BUILD) {
      reloaded.value = { build: BUILD, request: { ...current?.again(), password: '' } as Request };
      location.reload();
    }
  });

  const { build = '', request } = reloaded.peek() ?? {};
  if (typeof request?.code === 'string') {
    reloaded.value = { build };
    if (!visit.peek() && !request.tournament) enter(request);
  }
}

/** Going Back disconnects but keeps the seat: on a phone it is often an accident, and Forward resumes. */
function arriveAt(code: string | null): void {
  const current = visit.value;
  const screen = /^r\/[^/]+\/screen$/.test(path.value);
  if (code !== null && current?.session.welcome.value?.code === code && screen === !!current.request.screen)
    return;
  current?.close();
  visit.value = null;
  const kept = seat.value;
  if (code !== null && screen) enter({ code, screen, resuming: true });
  else if (kept && kept.code === code && !kept.left) enter({ code, watch: kept.watch, resuming: true });
}
