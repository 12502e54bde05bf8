// "Test with bots", and its verdict. The heat map is on the board.

import { batch, signal } from '@preact/signals';
import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import type { Playtest } from '../api.gen.ts';
import { postText } from '../api.ts';
import { Switch } from '../parts/fields.tsx';
import { Problem } from '../parts/request.tsx';
import { faulty } from './check.ts';
import { type Cell, sameRows, textOf } from './drawing.ts';
import { goTo, Note } from './faults.tsx';
import { draft, highlighted, showHeat, tested } from './state.ts';

/** Longer than the server lets a test wait in its queue. */
const TIMEOUT_MS = 120_000;

// A test goes on during "Try it", so these outlive the components.
const running = signal<AbortController | null>(null);
const failure = signal<Error | ''>('');

async function test(): Promise<void> {
  if (running.value) return;
  const [{ drawing }, request] = [draft, new AbortController()];
  const timer = setTimeout(() => request.abort(), TIMEOUT_MS);
  running.value = request;
  failure.value = '';
  const report = await postText<Playtest>('maps/test', textOf(drawing), request.signal).catch(
    (error: Error) => error,
  );
  clearTimeout(timer);
  if (running.value !== request) return;
  batch(() => {
    running.value = null;
    highlighted.value = [];
    showHeat.value = true;
    if (report instanceof Error) failure.value = report;
    else tested.value = { drawing, report };
  });
}

function cancel(): void {
  running.value?.abort();
  running.value = null;
}

function show(cells: readonly Cell[]): void {
  highlighted.value = cells;
  showHeat.value = true;
  if (cells[0]) goTo(cells[0]);
}

export function TestButton() {
  return (
    <button type="button" class="button grow" disabled={faulty.value} onClick={test}>
      {t('Test with bots')}
    </button>
  );
}

export function Verdict() {
  return (
    <div class="editor-verdict" aria-live="polite">
      <Problem text={failure.value} />
      {running.value ? (
        <p class="row">
          <span class="spinner" />
          <span class="grow">{t('Bots are playing your map…')}</span>
          <button type="button" class="button small" onClick={cancel}>
            {t('Cancel')}
          </button>
        </p>
      ) : (
        tested.value && (
          <Report report={tested.value.report} stale={!sameRows(tested.value.drawing, draft.drawing)} />
        )
      )}
    </div>
  );
}

function Report({ report, stale }: { report: Playtest; stale: boolean }) {
  return (
    <div class="editor-notes">
      <h2>{report.passed ? t('The bots found nothing wrong') : t('The bots found something to look at')}</h2>
      {stale && <p class="editor-news">{t('The drawing has changed since this test.')}</p>}
      {report.findings.map((finding) => (
        <Note
          key={finding.text}
          warning={finding.warning}
          text={serverText(finding)}
          onShow={finding.cells.length > 0 ? () => show(finding.cells) : undefined}
        />
      ))}
      <Switch
        label={t('Heat map')}
        value={showHeat.value}
        onChange={(on) => {
          showHeat.value = on;
          highlighted.value = [];
        }}
      />
      <p class="quiet">
        {t(
          'From {rounds, plural, one {# round} other {# rounds}} of Sparks. A larger dot is a busier cell, and a cross is one that nobody visits.',
          { rounds: report.rounds },
        )}
      </p>
    </div>
  );
}
