// The map as text: out by copy and download, and in by paste and file.

import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import type { MapCheck } from '../api.gen.ts';
import { useCopy } from '../parts/copy.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Icon } from '../parts/icon.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { saveFile } from '../parts/save-file.ts';
import { checkText, draftText } from './check.ts';
import { draft } from './state.ts';

/** More than the server takes, so that it refuses a file that is too long without being sent all of it. */
const MAX_SENT_BYTES = 128 << 10;
const FAULTS_SHOWN = 8;

function download(): void {
  saveFile(new Blob([draftText.value], { type: 'text/plain' }), `${draft.drawing.name.trim() || 'map'}.txt`);
}

function TextOut() {
  const { source, copied, copy } = useCopy<HTMLPreElement>();
  return (
    <div class="stack">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to scroll it */}
      <pre ref={source} class="editor-text" dir="ltr" translate={false} tabIndex={0}>
        {draftText.value}
      </pre>
      <div class="row wrap">
        <button type="button" class="button grow" onClick={copy}>
          {copied.value && <Icon name="check" />}
          {copied.value ? t('Copied') : t('Copy')}
        </button>
        <button type="button" class="button grow" onClick={download}>
          <Icon name="download" />
          {t('Download')}
        </button>
      </div>
      {copied.value === false && (
        <Problem text={t('The browser would not copy it. The text is selected, for you to copy.')} />
      )}
    </div>
  );
}

function TextIn({ onOpened }: { onOpened: () => void }) {
  const [pasted, faults] = [useSignal(''), useSignal<MapCheck['faults']>([])];
  const picker = useRef<HTMLInputElement>(null);
  const { busy, problem, run } = useRequest();
  const open = (text: Blob) =>
    run(async () => {
      faults.value = [];
      const check = await checkText(text.slice(0, MAX_SENT_BYTES));
      if (!check.draft) faults.value = check.faults;
      else {
        draft.replace(check.draft);
        onOpened();
      }
    });
  return (
    <div class="stack">
      <textarea
        class="input editor-text"
        aria-label={t('Paste a map here')}
        placeholder={t('Paste a map here')}
        dir={pasted.value ? 'ltr' : undefined}
        wrap="off"
        spellcheck={false}
        autoCapitalize="off"
        value={pasted.value}
        onInput={(event) => {
          pasted.value = event.currentTarget.value;
        }}
      />
      <div class="row wrap">
        <button type="button" class="button primary grow" onClick={() => open(new Blob([pasted.value]))}>
          {busy.value && <span class="spinner" />}
          {t('Open this text')}
        </button>
        <button type="button" class="button grow" onClick={() => picker.current?.click()}>
          {t('Open a file')}
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) open(file);
            // Otherwise the same file, once mended, could not be chosen again.
            currentTarget.value = '';
          }}
        />
      </div>
      <Problem text={problem.value} />
      {faults.value.slice(0, FAULTS_SHOWN).map((fault, i) => (
        <Problem
          key={i}
          text={t('Line {line}, column {column}: {why}', {
            line: fault.line,
            column: fault.column,
            why: serverText(fault),
          })}
        />
      ))}
    </div>
  );
}

export function TextDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t('Map as text')} onClose={onClose} wide>
      <div class="editor-texts">
        <TextOut />
        <TextIn onOpened={onClose} />
      </div>
    </Dialog>
  );
}
