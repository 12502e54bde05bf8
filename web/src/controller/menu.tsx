import { useSignal } from '@preact/signals';
import { type Message, t } from '../i18n/index.ts';
import { LanguagePicker } from '../i18n/picker.tsx';
import { toggleFullScreen } from '../pages/display.ts';
import { Dialog } from '../pages/parts/dialog.tsx';
import { urlOf } from '../pages/router.ts';
import type { Session } from '../play/session.ts';
import { EMOTE_NAMES, EMOTES } from '../render/palette.ts';
import { code, leave } from './entry.ts';
import { vibrates } from './vibration.ts';

export function Menu({ session, inRound, onClose }: { session: Session; inRound: boolean; onClose(): void }) {
  const asked = useSignal(false);
  const askOrLeave = () => {
    if (inRound) asked.value = true;
    else leave();
  };
  const toggleVibration = () => {
    vibrates.value = !vibrates.value;
  };
  if (asked.value) {
    return (
      <Dialog key="question" title={t('Leave room')} onClose={onClose}>
        <div class="stack">
          <p>{t('You lose your score and your place in this round, even if you come back.')}</p>
          <button type="button" class="button danger" onClick={leave}>
            {t('Leave anyway')}
          </button>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={t('Room {code}', { code })} onClose={onClose}>
      <div class="controller-menu">
        <Emotes session={session} onSent={onClose} />
        <FullGameLink />
        {'vibrate' in navigator && (
          <button type="button" class="button" aria-pressed={vibrates.value} onClick={toggleVibration}>
            {/* translators: On a button that switches the phone's vibration on and off. */}
            {t('Vibration')}
          </button>
        )}
        {document.fullscreenEnabled && (
          <button type="button" class="button" onClick={toggleFullScreen}>
            {t('Full screen')}
          </button>
        )}
        <LanguagePicker compact />
        <button type="button" class="button danger" onClick={askOrLeave}>
          {t('Leave room')}
        </button>
      </div>
    </Dialog>
  );
}

/** The game's own page resumes this tab's seat. */
export function FullGameLink({ class: look = '' }: { class?: string }) {
  return (
    <a class={`button ${look}`} href={urlOf(`r/${code}`)}>
      {/* translators: On a button: show the arena on this phone, which until now is only a controller. */}
      {t('Show the game here')}
    </a>
  );
}

export function Emotes({ session, onSent }: { session: Session; onSent?: () => void }) {
  const send = (index: number) => () => {
    session.command('emote', 0, String(index));
    onSent?.();
  };
  return (
    <div class="controller-emotes">
      {EMOTES.map((emote, index) => (
        <button key={emote} type="button" aria-label={t(EMOTE_NAMES[index] as Message)} onClick={send(index)}>
          {emote}
        </button>
      ))}
    </div>
  );
}
