// Entering the room in the address, and getting back into it. The tab's seat is stored where the full game looks for
// it, so either page resumes what the other began.

import { effect, signal } from '@preact/signals';
import { Reason } from '../../../shared/protocol/protocol.ts';
import { name, offerName } from '../pages/identity.ts';
import { cleanCode } from '../pages/room/code.ts';
import { SEAT_LOST, seat } from '../pages/room/seat.ts';
import { isPlayRoom } from '../pages/room/solo.ts';
import type { Request } from '../pages/room/visit.ts';
import { path } from '../pages/router.ts';
import { controls } from './controls.ts';
import { ControllerVisit } from './visit.ts';

/** How often a seat is asked for again, once the link has given up. */
const RETRY_MS = 3000;

export const code = cleanCode(`/${path.peek()}`);

export const visit = signal<ControllerVisit | null>(null);

function keptSeat() {
  const kept = seat.peek();
  return kept?.code === code ? kept : null;
}

export function enter(request: Request): void {
  if (!name.peek().trim()) offerName();
  visit.peek()?.session.close();
  visit.value = new ControllerVisit(request, keptSeat()?.token ?? '', () => controls.read());
}

/** Gives up the seat. The page says so once the server has heard. */
export function leave(): void {
  const kept = keptSeat();
  if (kept) seat.value = { ...kept, left: true };
  visit.peek()?.session.leave();
}

function resume(): void {
  const kept = keptSeat();
  if (kept && !kept.left) enter({ ...visit.peek()?.request, code, resuming: true, after: undefined });
}

export function keepSeat(): void {
  resume();

  effect(() => {
    const current = visit.value;
    const token = current?.session.welcome.value?.token;
    if (!token || current.refusal.value) return;
    const hostless = isPlayRoom(current.session.roster.value);
    seat.value = { code, token, hostless, watch: current.you.value?.seated === false, name: name.peek() };
  });

  effect(() => {
    const why = visit.value?.refusal.value;
    if (why && why !== 'unreachable' && SEAT_LOST.includes(why.reason) && keptSeat()) seat.value = null;
    if (why !== 'unreachable') return;
    // A phone that was locked may need a while to find its network again.
    const timer = setInterval(() => document.hidden || resume(), RETRY_MS);
    return () => clearInterval(timer);
  });

  document.addEventListener('visibilitychange', () => {
    const current = visit.peek();
    const why = current?.refusal.peek();
    if (document.hidden) current?.session.hide();
    else if (why === 'unreachable') resume();
    else if (current && why?.reason === Reason.Idle) enter({ ...current.request, after: undefined });
  });
}
