// The contents of the banners: the state of the link, and the latest line that must not be missed.

import { useEffect } from 'preact/hooks';
import { ChatKind, RESUME_SECONDS } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import type { Visit } from './visit.ts';
import './alerts.css';

/** How long a line is shown, by its kind. */
const SHOWN_MS: Partial<Record<ChatKind, number>> = {
  [ChatKind.Error]: 5000,
  [ChatKind.Announcement]: 12_000,
  [ChatKind.Warning]: 30_000,
};
const OTHERS_SHOWN_MS = 8000;

/** Takes each line away when its time is up. */
export function useAlertTimeout(alert: Visit['alert']): void {
  const line = alert.value;
  useEffect(() => {
    if (!line) return;
    const dismiss = () => {
      if (alert.value === line) alert.value = null;
    };
    const timer = setTimeout(dismiss, SHOWN_MS[line.kind] ?? OTHERS_SHOWN_MS);
    // Any input from the player dismisses the idle warning.
    if (line.kind === ChatKind.Warning) addEventListener('keydown', dismiss);
    return () => {
      clearTimeout(timer);
      removeEventListener('keydown', dismiss);
    };
  }, [line]);
}

export function Alerts({ visit: { session, alert } }: { visit: Pick<Visit, 'session' | 'alert'> }) {
  const line = alert.value;
  const lost = session.status.value.is === 'reconnecting';
  return (
    <>
      {(lost || session.stalled.value) && (
        <p class="banner">
          <span class="spinner" />
          <span>
            <b>{lost ? t('Connection lost. Reconnecting…') : t('The connection has stalled.')}</b>{' '}
            {t('Your seat is kept for {seconds, plural, one {# second} other {# seconds}}.', {
              seconds: RESUME_SECONDS,
            })}
          </span>
        </p>
      )}
      {line && (
        <p class={line.kind === ChatKind.Error ? 'banner refused' : 'banner'}>
          <bdi>{serverText(line)}</bdi>
          {line.kind === ChatKind.Warning && (
            <button
              type="button"
              class="button small primary"
              onClick={() => {
                // Any command resets the server's idle timer, and this one changes nothing else.
                session.command('who');
                alert.value = null;
              }}
            >
              {t('I’m here')}
            </button>
          )}
        </p>
      )}
    </>
  );
}
