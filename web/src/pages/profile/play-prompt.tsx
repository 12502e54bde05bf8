import type { ComponentChildren } from 'preact';
import { t } from '../../i18n/index.ts';
import { play } from '../room/entry.ts';

/** The empty state, which invites the player to play a round. */
export function PlayPrompt({ children }: { children: ComponentChildren }) {
  return (
    <div class="absence">
      <p class="quiet">{children}</p>
      <button type="button" class="button primary" onClick={play}>
        {t('Play')}
      </button>
    </div>
  );
}
