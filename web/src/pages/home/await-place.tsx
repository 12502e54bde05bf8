import { useEffect } from 'preact/hooks';
import { type Goodbye, Reason } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import type { Ending } from '../../net/link.ts';

/** The refusals that end when the host adds seats or unlocks the room, or when somebody leaves. */
const PASSING: readonly Reason[] = [Reason.Full, Reason.Packed, Reason.Locked];

/** A whole class that waits behind one address stays within that address's limit on connections. */
const LEAST_WAIT_MS = 4000;
const SPREAD_MS = 2000;

/** Asks again and again to be let into a room that is full or locked, for as long as somebody is looking. */
export function AwaitPlace({ why, again }: { why: Ending; again: (after: Goodbye) => void }) {
  const passing = why !== 'unreachable' && PASSING.includes(why.reason) ? why : null;
  useEffect(() => {
    if (!passing) return;
    const wait = LEAST_WAIT_MS + Math.random() * SPREAD_MS;
    const timer = setInterval(() => document.hidden || again(passing), wait);
    return () => clearInterval(timer);
  }, [passing, again]);
  return (
    passing && (
      <p class="quiet">{t('Keep this page open: you will be let in as soon as there is a place.')}</p>
    )
  );
}
