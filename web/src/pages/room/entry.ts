// Entering and leaving rooms, and keeping the address bar in step with that.

import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { Reason } from '../../../../shared/protocol/protocol.ts';
import { stored } from '../../net/storage.ts';
import { api } from '../api.ts';
import { navigate, path } from '../router.ts';
import { BUILD } from '../served.ts';
import { seat } from './seat.ts';
import { type Request, Visit } from './visit.ts';

/** The current visit to a room, or the one that was just refused. */
export const visit = signal<Visit | null>(null);

/** The code in an address of the form r/CODE. */
export const codeInAddress = computed(() => {
  const typed = /^r\/([^/]{1,64})$/.exec(path.value)?.[1];
  return typed?.replace(/%20/g, '').toUpperCase() ?? null;
});

/** Survives the reload of a stale page: the stale build's name, and the join request to send again. */
const reloaded = stored<{ build: string; request?: Request } | null>(
  'reloaded',
  null,
  (value) => typeof (value as { build?: unknown } | null)?.build === 'string',
  'session',
);

/** After these goodbyes, a reload must not rejoin the room by itself. */
const SEAT_LOST: readonly Reason[] = [
  Reason.Left,
  Reason.Kicked,
  Reason.Banned,
  Reason.Idle,
  Reason.RoomClosed,
];

/** Asks to enter a room. An empty code is any hostless room. */
export function enter(request: Request): void {
  const kept = seat.peek();
  visit.peek()?.close();
  visit.value = new Visit(request, kept?.code === request.code ? kept.token : '');
}

/** Enters a hostless room. It prefers one where this tab still has a seat, so that the player is not seated twice. */
export function play(): void {
  const kept = seat.peek();
  enter(kept?.hostless && !kept.watch ? { code: kept.code, orAny: true } : { code: '' });
}

/** Opens a lobby and enters it, as its host. */
export async function hostGame(): Promise<void> {
  enter(await api<{ code: string }>('rooms', 'POST', {}));
}

/** Gives up the seat, and goes home. */
export function leave(): void {
  batch(() => {
    visit.peek()?.session.leave();
    visit.peek()?.close();
    visit.value = null;
    seat.value = null;
    navigate('');
  });
}

export function followAddress(): void {
  effect(() => {
    const code = codeInAddress.value;
    path.value;
    untracked(() => arriveAt(code));
  });

  effect(() => {
    const current = visit.value;
    const welcome = current?.session.welcome.value;
    if (!welcome || current.refusal.value) return;
    const watch = current.you.value?.seated === false;
    seat.value = {
      code: welcome.code,
      token: welcome.token,
      watch,
      hostless: !current.session.roster.value?.hosted,
    };
    untracked(() => navigate(`r/${welcome.code}`, codeInAddress.value === null ? 'push' : 'replace'));
  });

  effect(() => {
    const why = visit.value?.refusal.value;
    if (!why || why === 'unreachable') return;
    const current = visit.peek();
    if (current?.request.orAny && !current.session.welcome.peek())
      return untracked(() => enter({ code: '' }));
    if (SEAT_LOST.includes(why.reason)) seat.value = null;
    if (why.reason === Reason.Stale && reloaded.peek()?.build !== BUILD) {
      reloaded.value = { build: BUILD, request: { ...current?.again(), password: '' } as Request };
      location.reload();
    }
  });

  const { build = '', request } = reloaded.peek() ?? {};
  if (typeof request?.code === 'string') {
    reloaded.value = { build };
    if (!visit.peek()) enter(request);
  }
}

/** Going Back disconnects but keeps the seat: on a phone it is often an accident, and Forward resumes. */
function arriveAt(code: string | null): void {
  const current = visit.value;
  if (code !== null && current?.session.welcome.value?.code === code) return;
  current?.close();
  visit.value = null;
  if (seat.value && seat.value.code === code) enter({ code, watch: seat.value.watch });
}
