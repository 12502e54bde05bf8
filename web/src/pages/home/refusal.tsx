import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { type Goodbye, MAX_PASSWORD_BYTES, Reason } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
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
      title={t(title)}
      mood={next === 'password' || next === 'watch' || next === 'reclaim' ? 'calm' : 'hurt'}
      text={
        <>
          {why !== 'unreachable' && <bdi>{serverText(why)}</bdi>} {advice && t(advice)}
        </>
      }
    >
      {!everywhere && <Next step={next} request={visit.again()} />}
      <button type="button" class="button" onClick={leave}>
        {t('Home')}
      </button>
    </Notice>
  );
}

function Next({ step, request }: { step: NextStep; request: Request }) {
  const again = () => enter(request);
  switch (step) {
    case 'elsewhere':
      return <Offer label={t('Play in another room')} onClick={() => enter({ code: '' })} />;
    case 'retry':
      return <Offer label={t('Try again')} onClick={again} />;
    case 'wait':
      return <Wait request={request} />;
    case 'return':
      return <Offer label={t('Go back in')} onClick={again} />;
    case 'reclaim':
      return <Offer label={t('Use this tab instead')} onClick={again} />;
    case 'watch':
      // translators: A verb, on a button: be a spectator.
      return <Offer label={t('Watch')} onClick={() => enter({ ...request, watch: true })} />;
    case 'reload':
      return <Offer label={t('Reload')} onClick={() => location.reload()} />;
    case 'password':
      return <AskPassword request={request} />;
    case 'rename':
      return (
        <>
          <NameBox onEnter={again} />
          <Offer label={request.code ? t('Join') : t('Play')} onClick={again} />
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
        {t('Next try in {seconds} s', { seconds: left.value })}
      </p>
      <Offer label={t('Try again')} onClick={again} />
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
        aria-label={t('Password')}
        placeholder={t('Password')}
        enterKeyHint="go"
        text={password}
        bytes={MAX_PASSWORD_BYTES}
        onEnter={join}
      />
      <Offer label={t('Join')} onClick={join} />
    </>
  );
}
