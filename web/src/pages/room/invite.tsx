import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { type Message, msg, t } from '../../i18n/index.ts';
import { copyText } from '../clipboard.ts';
import { announce } from '../parts/announcer.tsx';
import { Icon } from '../parts/icon.tsx';
import { useTimeout } from '../parts/timeout.ts';
import { inviteLink } from '../served.ts';
import { useRoom } from './context.ts';
import { InviteWarning } from './invite-warning.tsx';
import { QrCode } from './qr-code.tsx';
import { ReachNote } from './reach-note.tsx';

const COPIED = msg('Copied!');
const COPIED_MS = 2500;

/** The room's code, its link and its QR code. */
export function Invite() {
  const { code, visit } = useRoom();
  const { tournament } = visit.request;
  if (tournament) return <InviteCard link={inviteLink(`t/${tournament}`)} />;
  return (
    <InviteCard link={inviteLink(`r/${code}`)}>
      <p class="quiet">{t('Room code')}</p>
      <p class="invite-code" translate={false}>
        <bdi dir="ltr">{code}</bdi>
      </p>
    </InviteCard>
  );
}

/** A link to copy, share or scan, under some words about it. */
export function InviteCard({ link, children }: { link: string; children?: ComponentChildren }) {
  const shown = useRef<HTMLParagraphElement>(null);
  const outcome = useSignal<Message | null>(null);

  useTimeout(COPIED_MS, outcome.value, () => {
    outcome.value = null;
  });

  const copy = async () => {
    outcome.value = (await copyText(shown.current as HTMLElement)) ? COPIED : msg('Copy it by hand');
    announce(t(outcome.value));
  };

  return (
    <div class="invite">
      <div>
        {children}
        <div class="row">
          <button type="button" class="button small" onClick={copy}>
            <Icon name={outcome.value === COPIED ? 'check' : 'link'} />
            {t(outcome.value ?? msg('Copy link'))}
          </button>
          {'share' in navigator && (
            <button
              type="button"
              class="button small square"
              aria-label={t('Share')}
              // Closing the share sheet rejects.
              onClick={() =>
                navigator.share({ title: t('Come and play Glimwick'), url: link }).catch(() => {})
              }
            >
              <Icon name="share" />
            </button>
          )}
        </div>
      </div>
      <QrCode text={link} />
      <p ref={shown} class="invite-link quiet" dir="ltr" translate={false}>
        {link}
      </p>
      <InviteWarning />
      <ReachNote link={link} />
    </div>
  );
}
