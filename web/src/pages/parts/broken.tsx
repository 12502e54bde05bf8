import { t } from '../../i18n/index.ts';
import { Notice } from './notice.tsx';

/** What an error boundary shows. */
export function Broken() {
  return (
    <Notice
      title={t('The light went out')}
      text={t('Part of the game failed to load or run. A reload keeps your seat.')}
    >
      <button type="button" class="button primary" onClick={() => location.reload()}>
        {/* translators: A verb, on a button: load the page again. */}
        {t('Reload')}
      </button>
    </Notice>
  );
}
