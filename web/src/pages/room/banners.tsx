// What must be seen at once, over any screen: a lost link, a refused command, a warning, an announcement.

import { useEffect } from 'preact/hooks';
import { ChatKind, RESUME_SECONDS } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import { openDialogs } from '../parts/dialog.tsx';
import { useRoom } from './context.ts';
import { visit as currentVisit } from './entry.ts';
import type { Visit } from './visit.ts';

/** How long a line is shown, by its kind. */
const SHOWN_MS: Partial<Record<ChatKind, number>> = {
  [ChatKind.Error]: 5000,
  [ChatKind.Announcement]: 12_000,
  [ChatKind.Warning]: 30_000,
};
const OTHERS_SHOWN_MS = 8000;

/** The banners of a room's screen. While a dialog is open, it shows them instead. */
export function Banners() {
  const { visit } = useRoom();
  const line = visit.alert.value;
  useEffect(() => {
    if (!line) return;
    const dismiss = () => {
      if (visit.alert.value === line) visit.alert.value = null;
    };
    const timer = setTimeout(dismiss, SHOWN_MS[line.kind] ?? OTHERS_SHOWN_MS);
    // Any input from the player dismisses the idle warning.
    if (line.kind === ChatKind.Warning) addEventListener('keydown', dismiss);
    return () => {
      clearTimeout(timer);
      removeEventListener('keydown', dismiss);
    };
  }, [line]);

  if (openDialogs.value.length > 0) return null;
  return (
    <div class="banners" role="alert">
      <Messages visit={visit} />
    </div>
  );
}

export function DialogBanners() {
  const visit = currentVisit.value;
  if (!visit?.admitted.value) return null;
  return (
    <div class="dialog-banners" role="alert">
      <Messages visit={visit} />
    </div>
  );
}

function Messages({ visit: { session, alert } }: { visit: Visit }) {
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
