import type { ComponentChildren } from 'preact';
import { t } from '../../i18n/index.ts';
import { DialogButton, LeaveButton } from './actions.tsx';

/** The top of the lobby and of the results. */
export function RoomHeader({ children }: { children: ComponentChildren }) {
  return (
    <header class="room-header row">
      <div class="grow">{children}</div>
      <DialogButton dialog="menu" icon="menu">
        <span class="wide-only">{t('Menu')}</span>
      </DialogButton>
      <LeaveButton>
        <span class="wide-only">{t('Leave')}</span>
      </LeaveButton>
    </header>
  );
}
