import { t } from '../../i18n/index.ts';
import { Icon } from '../parts/icon.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { leave } from '../room/entry.ts';
import { tryDaily } from './try.ts';

/** The bar under the results of a try. */
export function AfterTry() {
  const { busy, problem, run } = useRequest();
  return (
    <div class="panel go-bar row wrap">
      <Problem text={problem.value} />
      <button type="button" class="button" onClick={leave}>
        <Icon name="trophy" />
        {t('See the board')}
      </button>
      <button type="button" class="button primary big" aria-busy={busy.value} onClick={() => run(tryDaily)}>
        {/* translators: On a button: play the daily garden once more. */}
        {t('Another try')}
      </button>
    </div>
  );
}
