// What a player who is out of a room is offered.

import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { MAX_PASSWORD_BYTES } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { TextBox } from '../parts/text-box.tsx';
import { useInterval } from '../parts/timeout.ts';
import type { Request } from '../room/visit.ts';
import { NameBox } from './name-box.tsx';
import type { NextStep } from './reasons.ts';

interface Props {
  /** The request that rejoins the room, and how this page sends one. */
  request: Request;
  enter: (request: Request) => void;
}

export function Next({ step, request, enter }: Props & { step: NextStep }) {
  const again = () => enter(request);
  switch (step) {
    case 'elsewhere':
      return <Offer label={t('Play in another room')} onClick={() => enter({ code: '' })} />;
    case 'retry':
      return <Offer label={t('Try again')} onClick={again} />;
    case 'wait':
      return <Wait request={request} enter={enter} />;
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
      return <AskPassword request={request} enter={enter} />;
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
function Wait({ request, enter }: Props) {
  const waits = request.waits ?? 0;
  const longest = Math.min(FIRST_WAIT_SECONDS * 2 ** waits, LONGEST_WAIT_SECONDS);
  const left = useSignal(Math.round((longest * (1 + Math.random())) / 2));
  const again = () => enter({ ...request, waits: waits + 1 });
  useInterval(1000, () => --left.value === 0 && again());
  return (
    <>
      <p class="quiet" role="timer">
        {t('Next try in {seconds} s', { seconds: left.value })}
      </p>
      <Offer label={t('Try again')} onClick={again} />
    </>
  );
}

function AskPassword({ request, enter }: Props) {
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
