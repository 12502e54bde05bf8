import { useEffect } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { api } from '../api.ts';
import { Page } from '../parts/page.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { navigate, path } from '../router.ts';

async function openLobby(): Promise<void> {
  const here = path.peek();
  const { code } = await api<{ code: string }>('rooms', 'POST', {});
  if (path.peek() === here) navigate(`r/${code}/screen`, 'replace');
}

/** Opens a lobby with this tab as its shared screen. Its address is short enough to type on a television. */
export function NewScreen() {
  const { busy, problem, run } = useRequest();
  useEffect(() => void run(openLobby), []);
  return (
    <Page title={t('Play on one screen')}>
      <Problem text={problem.value} />
      {problem.value && !busy.value ? (
        <button type="button" class="button primary" onClick={() => run(openLobby)}>
          {t('Try again')}
        </button>
      ) : (
        <span class="spinner" />
      )}
    </Page>
  );
}
