// What stands in for content that is on its way, or did not come.

import { t } from '../../i18n/index.ts';
import type { Loading } from './fetched.ts';
import { Problem } from './request.tsx';
import { Portrait } from './who.tsx';
import './loading.css';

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
