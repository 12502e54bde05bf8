import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import { Icon } from '../parts/icon.tsx';
import { Problem } from '../parts/request.tsx';
import { checked, checkFailure } from './check.ts';
import type { Cell } from './drawing.ts';
import { moveCursor } from './state.ts';
import { reveal } from './viewport.ts';

/** Takes the cursor and the keyboard to a cell. */
export function goTo(cell: Cell): void {
  moveCursor(cell);
  reveal(cell);
  document.querySelector<HTMLElement>('.editor-board canvas')?.focus();
}

/** What the server says of the draft: its faults, or how many players it suits. */
export function Faults() {
  if (checkFailure.value) return <Problem text={checkFailure.value} />;
  const check = checked.value?.check;
  // A fault that many cells have is listed once. All of them are marked on the board.
  const faults = check?.faults.filter(
    ({ text }, i, all) => all.findIndex((first) => first.text === text) === i,
  );
  return (
    <div class="editor-notes" aria-live="polite">
      {!check && <p class="quiet">{t('Checking the map…')}</p>}
      {check && faults?.length === 0 && (
        <p class="editor-note good">
          <Icon name="check" />
          {t('No faults. It suits {fewest} to {most, plural, one {# player} other {# players}}.', {
            fewest: check.fewestPlayers,
            most: check.mostPlayers,
          })}
        </p>
      )}
      {faults?.map((fault) => (
        <Note
          key={fault.text}
          warning
          text={serverText(fault)}
          onShow={fault.col < 0 ? undefined : () => goTo(fault)}
        />
      ))}
    </div>
  );
}

/** A sentence about the map. With `onShow` it is a button, which shows the cells that it is about. */
export function Note({
  warning,
  text,
  onShow,
}: {
  warning: boolean;
  text: string;
  onShow: (() => void) | undefined;
}) {
  const look = warning ? 'editor-note bad' : 'editor-note';
  const icon = <Icon name={warning ? 'flag' : 'check'} />;
  return onShow ? (
    <button type="button" class={look} onClick={onShow}>
      {icon}
      <u>{text}</u>
    </button>
  ) : (
    <p class={look}>
      {icon}
      {text}
    </p>
  );
}
