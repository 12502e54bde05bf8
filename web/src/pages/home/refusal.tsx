import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { type Goodbye, MAX_PASSWORD_BYTES, Reason } from '../../../../shared/protocol/protocol.ts';
import { Notice } from '../parts/notice.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { enter, leave } from '../room/entry.ts';
import type { Request, Visit } from '../room/visit.ts';
import { NameBox } from './name-box.tsx';
import { NoSuchRoom } from './no-such-room.tsx';
import { EXPLANATIONS, type NextStep, UNKNOWN, UNREACHABLE } from './reasons.ts';

/** Why the player is not in the room, and what to do now. */
export function Refusal({ visit, why }: { visit: Visit; why: Goodbye | 'unreachable' }) {
  const reason = why === 'unreachable' ? null : why.reason;
  if (reason === Reason.NoSuchRoom) return <NoSuchRoom code={visit.code} />;
  const { title, advice, next } = reason === null ? UNREACHABLE : (EXPLANATIONS[reason] ?? UNKNOWN);
  const everywhere = why !== 'unreachable' && why.everywhere;
  return (
    <Notice
      title={title}
      mood={next === 'password' || next === 'watch' || next === 'reclaim' ? 'calm' : 'hurt'}
      text={
        <>
          {why !== 'unreachable' && <bdi>{why.text}</bdi>} {advice}
        </>
      }
    >
      {!everywhere && <Next step={next} request={visit.again()} />}
      <button type="button" class="button" onClick={leave}>
        Home
      </button>
    </Notice>
  );
}

function Next({ step, request }: { step: NextStep; request: Request }) {
  const again = () => enter(request);
  switch (step) {
    case 'elsewhere':
      return <Offer label="Play in another room" onClick={() => enter({ code: '' })} />;
    case 'retry':
      return <Offer label="Try again" onClick={again} />;
    case 'wait':
      return <Wait request={request} />;
    case 'return':
      return <Offer label="Go back in" onClick={again} />;
    case 'reclaim':
      return <Offer label="Use this tab instead" onClick={again} />;
    case 'watch':
      return <Offer label="Watch" onClick={() => enter({ ...request, watch: true })} />;
    case 'reload':
      return <Offer label="Reload" onClick={() => location.reload()} />;
    case 'password':
      return <AskPassword request={request} />;
    case 'rename':
      return (
        <>
          <NameBox onEnter={again} />
          <Offer label={request.code ? 'Join' : 'Play'} onClick={again} />
        </>
      );
  }
}

function Offer({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button type="button" class="button primary" onClick={onClick}>
      {label}
    </button>
  );
}

const FIRST_WAIT_SECONDS = 6;
const LONGEST_WAIT_SECONDS = 30;

/** Retries with exponential backoff. Half of each wait is random, so that many clients do not retry at once. */
function Wait({ request }: { request: Request }) {
  const waits = request.waits ?? 0;
  const longest = Math.min(FIRST_WAIT_SECONDS * 2 ** waits, LONGEST_WAIT_SECONDS);
  const left = useSignal(Math.round((longest * (1 + Math.random())) / 2));
  const again = () => enter({ ...request, waits: waits + 1 });
  useEffect(() => {
    const timer = setInterval(() => --left.value === 0 && again(), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      <p class="quiet" role="timer">
        Next try in {left} s
      </p>
      <Offer label="Try again" onClick={again} />
    </>
  );
}

function AskPassword({ request }: { request: Request }) {
  const password = useSignal('');
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => box.current?.focus(), []);
  const join = () => enter({ ...request, password: password.value });
  return (
    <>
      <TextBox
        box={box}
        secret
        aria-label="Password"
        placeholder="Password"
        enterKeyHint="go"
        text={password}
        bytes={MAX_PASSWORD_BYTES}
        onEnter={join}
      />
      <Offer label="Join" onClick={join} />
    </>
  );
}
