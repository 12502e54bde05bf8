import { msg, t } from '../../i18n/index.ts';
import { api } from '../api.ts';
import { Notice } from '../parts/notice.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { ShownError } from '../problem.ts';
import { enter, leave } from '../room/entry.ts';
import { navigate, path } from '../router.ts';
import { CodeBox, NO_CODE } from './code-box.tsx';

/** The page for a code that no room has, with the code in a box to be mended. */
export function NoSuchRoom({ code }: { code: string }) {
  const { problem, run } = useRequest();
  const tryCode = (mended: string) =>
    run(async () => {
      if (!mended) throw new ShownError(NO_CODE);
      const { exists } = await api<{ exists: boolean }>(`rooms/${mended}`);
      if (!exists) throw new ShownError(msg('No room has the code {code}.', { code: mended }));
      // Whoever typed a code on the home page has seen the name box. Whoever followed a link has not.
      if (path.value === '') enter({ code: mended });
      else navigate(`r/${mended}`, 'replace');
    });
  return (
    <Notice
      title={t('No such room')}
      text={t('The code may have a slip in it, or the room may have closed.')}
    >
      <CodeBox first={code} onJoin={tryCode} />
      <Problem text={problem.value} />
      <button type="button" class="button primary" onClick={() => enter({ code: '' })}>
        {t('Play in another room')}
      </button>
      <button type="button" class="button" onClick={leave}>
        {t('Home')}
      </button>
    </Notice>
  );
}
