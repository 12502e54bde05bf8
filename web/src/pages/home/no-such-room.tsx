import { api } from '../api.ts';
import { Notice } from '../parts/notice.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { enter, leave } from '../room/entry.ts';
import { navigate, path } from '../router.ts';
import { CodeBox, NO_CODE } from './code-box.tsx';

/** The page for a code that no room has, with the code in a box to be mended. */
export function NoSuchRoom({ code }: { code: string }) {
  const { problem, run } = useRequest();
  const tryCode = (mended: string) =>
    run(async () => {
      if (!mended) throw new Error(NO_CODE);
      const { exists } = await api<{ exists: boolean }>(`rooms/${mended}`);
      if (!exists) throw new Error(`No room has the code ${mended}.`);
      // Whoever typed a code on the home page has seen the name box. Whoever followed a link has not.
      if (path.value === '') enter({ code: mended });
      else navigate(`r/${mended}`, 'replace');
    });
  return (
    <Notice title="No such room" text="The code may have a slip in it, or the room may have closed.">
      <CodeBox first={code} onJoin={tryCode} />
      <Problem text={problem.value} />
      <button type="button" class="button primary" onClick={() => enter({ code: '' })}>
        Play in another room
      </button>
      <button type="button" class="button" onClick={leave}>
        Home
      </button>
    </Notice>
  );
}
