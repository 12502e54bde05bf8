// The ways to a shared screen. The screen itself is fetched when it is first opened.

import { t } from '../../i18n/index.ts';
import { Icon } from '../parts/icon.tsx';
import { lazyPart } from '../parts/lazy.tsx';
import { Link } from '../parts/link.tsx';

export const SharedScreen = lazyPart(async () => (await import('./screen.tsx')).SharedScreen);
export const TournamentScreen = lazyPart(async () => (await import('./tournament.tsx')).TournamentScreen);

/** It turns this tab into the screen of a room, or of a new one. Opened in a new tab, it leaves this one its seat. */
export function ScreenLink({ code, class: look = '' }: { code?: string; class?: string }) {
  return (
    <Link to={code ? `r/${code}/screen` : 'screen'} class={`button ${look}`}>
      <Icon name="screen" />
      {t('Play on one screen')}
    </Link>
  );
}
