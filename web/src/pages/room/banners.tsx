import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { type Chat, ChatKind, RESUME_SECONDS } from '../../../../shared/protocol/protocol.ts';
import { useRoom } from './context.ts';
import { onChat } from './reactions.ts';

/** How long each kind of line that must not be missed is shown. */
const SHOWN_MS: Partial<Record<ChatKind, number>> = {
  [ChatKind.Error]: 5000,
  [ChatKind.Announcement]: 12_000,
  [ChatKind.Warning]: 30_000,
};

/** What must be seen at once, over any screen: a lost link, a refused command, a warning, an announcement. */
export function Banners() {
  const { session } = useRoom();
  const latest = useSignal<Chat | null>(null);
  const line = latest.value;
  const dismiss = () => {
    latest.value = null;
  };

  useEffect(
    () =>
      onChat(session, (arrived) => {
        if (arrived.kind in SHOWN_MS) latest.value = arrived;
      }),
    [session],
  );
  useEffect(() => {
    if (!line) return;
    const timer = setTimeout(dismiss, SHOWN_MS[line.kind]);
    // Any input from the player dismisses the idle warning.
    if (line.kind === ChatKind.Warning) addEventListener('keydown', dismiss);
    return () => {
      clearTimeout(timer);
      removeEventListener('keydown', dismiss);
    };
  }, [line]);

  return (
    <div class="banners" role="alert">
      {session.status.value.is === 'reconnecting' && (
        <p class="banner">
          <span class="spinner" />
          <span>
            <b>Connection lost. Reconnecting…</b> Your seat is kept for {RESUME_SECONDS} seconds.
          </span>
        </p>
      )}
      {line && (
        <p class={line.kind === ChatKind.Error ? 'banner refused' : 'banner'}>
          <bdi>{line.text}</bdi>
          {line.kind === ChatKind.Warning && (
            <button
              type="button"
              class="button small primary"
              onClick={() => {
                // Any command resets the server's idle timer, and this one changes nothing else.
                session.command('who');
                dismiss();
              }}
            >
              I’m here
            </button>
          )}
        </p>
      )}
    </div>
  );
}
