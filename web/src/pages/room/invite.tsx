import type { ComponentChildren } from 'preact';
import { t } from '../../i18n/index.ts';
import { copyLabel, useAnnouncedCopy } from '../parts/copy.ts';
import { Icon } from '../parts/icon.tsx';
import { inviteLink } from '../served.ts';
import { useRoom } from './context.ts';
import { InviteWarning } from './invite-warning.tsx';
import { QrCode } from './qr-code.tsx';
import { ReachNote } from './reach-note.tsx';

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
  const { source, copied, copy } = useAnnouncedCopy();

  return (
    <div class="invite">
      <div>
        {children}
        <div class="row">
          <button type="button" class="button small" onClick={copy}>
            <Icon name={copied.value ? 'check' : 'link'} />
            {copyLabel(copied.value, t('Copy link'))}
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
      <p ref={source} class="invite-link quiet" dir="ltr" translate={false}>
        {link}
      </p>
      <InviteWarning />
      <ReachNote link={link} />
    </div>
  );
}
