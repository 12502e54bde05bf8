// The map editor. This folder is a chunk of its own.

import { useSignal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import { msg, t } from '../../i18n/index.ts';
import { canStore } from '../../storage/stored.ts';
import { download } from '../api.ts';
import { Problem, useRequest } from '../parts/request.tsx';
import { ShownError } from '../problem.ts';
import { path, urlOf } from '../router.ts';
import { Actions } from './actions.tsx';
import { Board, CursorLine } from './board.tsx';
import { checkText, keepChecking } from './check.ts';
import { Details, ResizeDialog } from './details.tsx';
import { DrawingsDialog } from './earlier.tsx';
import { Faults } from './faults.tsx';
import { HelpDialog } from './help.tsx';
import { onPageKey } from './keys.ts';
import { Verdict } from './playtest.tsx';
import { draft } from './state.ts';
import { TextDialog } from './text-dialog.tsx';
import { BoardButtons, Toolbox } from './toolbox.tsx';
import './editor.css';

const REMIX_TIMEOUT_MS = 10_000;

const DIALOGS = [
  // translators: A verb, on a button: change the size of the map.
  [msg('Resize'), ResizeDialog],
  [msg('Map as text'), TextDialog],
  [msg('Drawings'), DrawingsDialog],
  [msg('How to draw'), HelpDialog],
] as const;

const NEWS = {
  replaced: msg('Your previous drawing is kept under Drawings.'),
  otherTab: msg('The drawing was changed in another tab.'),
};

/** Opens the map that the address names with ?from=ID. */
async function remix(id: string): Promise<void> {
  const text = await download(`maps/${encodeURIComponent(id)}.txt`, AbortSignal.timeout(REMIX_TIMEOUT_MS));
  const { draft: opened } = await checkText(new Blob([text]));
  if (!opened) throw new ShownError(msg('That map could not be read.'));
  if (path.value !== 'editor') return;
  // A remix does not go out under the first author's name.
  draft.replace({ ...opened, author: draft.drawing.author });
  // A reload must not open it again over what has been drawn since.
  history.replaceState(null, '', urlOf('editor'));
}

export function Editor() {
  const { busy, problem, run } = useRequest();
  useEffect(keepChecking, []);
  useEffect(() => {
    const id = new URLSearchParams(location.search).get('from');
    if (id) run(() => remix(id));
    addEventListener('keydown', onPageKey);
    return () => removeEventListener('keydown', onPageKey);
  }, []);
  return (
    <div class="editor" aria-busy={busy.value}>
      <div class="editor-middle">
        <Problem text={problem.value} />
        <Board />
        <div class="row wrap">
          <BoardButtons />
          <CursorLine />
        </div>
      </div>
      <Toolbox />
      <div class="panel stack editor-side">
        {busy.value && <p role="status">{t('Loading…')}</p>}
        <News />
        <Faults />
        <Actions />
        <Verdict />
        <Details />
        <Dialogs />
      </div>
    </div>
  );
}

function News() {
  const news = useMemo(canStore, [])
    ? draft.news.value && NEWS[draft.news.value]
    : msg('This browser does not keep your drawing. Save or download it before you leave.');
  if (!news) return null;
  return (
    <p class="editor-news" role="status">
      {t(news)}
    </p>
  );
}

function Dialogs() {
  const open = useSignal<(typeof DIALOGS)[number][1] | null>(null);
  const Open = open.value;
  const show = (dialog: typeof Open) => () => {
    open.value = dialog;
  };
  return (
    <div class="row wrap">
      {DIALOGS.map(([label, dialog]) => (
        <button key={label.id} type="button" class="button small grow" onClick={show(dialog)}>
          {t(label)}
        </button>
      ))}
      {Open && <Open onClose={show(null)} />}
    </div>
  );
}
