import type { ComponentChildren } from 'preact';
import { t } from '../../i18n/index.ts';
import { LeaveButton, SheetButton } from './actions.tsx';

/** The top of the lobby and of the results. */
export function RoomHeader({ children }: { children: ComponentChildren }) {
  return (
    <header class="room-header row">
      <div class="grow">{children}</div>
      <SheetButton sheet="menu" icon="menu">
        <span class="wide-only">{t('Menu')}</span>
      </SheetButton>
      <LeaveButton>
        <span class="wide-only">{t('Leave')}</span>
      </LeaveButton>
    </header>
  );
}
