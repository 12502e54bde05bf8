// The loading, failed and empty states of the profile and leaderboard pages.

import type { ComponentChildren } from 'preact';
import { t } from '../../i18n/index.ts';
import { Problem } from '../parts/request.tsx';
import { Portrait } from '../parts/who.tsx';
import { play } from '../room/entry.ts';
import type { Loading } from './records.ts';
import './states.css';

export function LoadingOrFailed({ state, retry }: { state: Loading<unknown>; retry: () => void }) {
  if (state.is === 'failed') {
    return (
      <div class="panel absence">
        <Portrait who={{ slot: 3, team: 0 }} mood="hurt" />
        <Problem text={state.why} />
        <button type="button" class="button" onClick={retry}>
          {t('Try again')}
        </button>
      </div>
    );
  }
  return (
    <div class="panel absence">
      <p class="row quiet" role="status">
        <span class="spinner" />
        {t('Loading…')}
      </p>
    </div>
  );
}

/** The empty state, which invites the player to play a round. */
export function Invitation({ children }: { children: ComponentChildren }) {
  return (
    <div class="absence">
      <p class="quiet">{children}</p>
      <button type="button" class="button primary" onClick={play}>
        {t('Play')}
      </button>
    </div>
  );
}
