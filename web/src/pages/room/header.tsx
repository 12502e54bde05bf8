import type { ComponentChildren } from 'preact';
import { Icon } from '../parts/icon.tsx';
import { SheetButton } from './actions.tsx';
import { leave } from './entry.ts';

/** The top of the lobby and of the results. */
export function RoomHeader({ children }: { children: ComponentChildren }) {
  return (
    <header class="room-header row">
      <div class="grow">{children}</div>
      <SheetButton sheet="menu" icon="menu">
        <span class="wide-only">Menu</span>
      </SheetButton>
      <button type="button" class="button" onClick={leave}>
        <Icon name="leave" />
        <span class="wide-only">Leave</span>
      </button>
    </header>
  );
}
