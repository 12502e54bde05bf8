// Drawing by keyboard, with a cursor whose cell is read out.

import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import { signOf } from '../maps/signs.ts';
import { announce } from '../parts/announcer.tsx';
import { openDialogs } from '../parts/dialog.tsx';
import { letterOf } from '../parts/keys.ts';
import { checked } from './check.ts';
import { GROUND, signAt } from './drawing.ts';
import { beginStroke, cursor, draft, endStroke, moveCursor, shown, sign, stroke, tool } from './state.ts';
import { moveView, reveal } from './viewport.ts';

export const ZOOM_STEP = 1.5;

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-5, 0],
  End: [5, 0],
  PageUp: [0, -5],
  PageDown: [0, 5],
};

export function cursorText(): string {
  const { col, row } = cursor.value;
  const what = signOf(signAt(shown.value, cursor.value))?.name ?? '';
  // translators: A cell of a map. {what} is what is on it, such as Hedge.
  return t('Column {column}, row {row}: {what}', { column: col + 1, row: row + 1, what });
}

function put(what: string): void {
  beginStroke({ tool: 'brush', sign: what });
  endStroke();
}

/** Returns whether the key means something on the board. */
function act({ key, shiftKey, repeat }: KeyboardEvent): boolean {
  const step = STEPS[key];
  const typed = signOf(key.toUpperCase());
  if (step) {
    const dragging = shiftKey && !stroke.value;
    if (dragging) beginStroke({ tool: 'brush' });
    moveCursor({ col: cursor.value.col + step[0], row: cursor.value.row + step[1] });
    if (dragging) endStroke();
  } else if (key === ' ' || key === 'Enter') {
    if (repeat || tool.value === 'pan') return true;
    // A line or a box takes two presses, one at each end.
    const ends = stroke.value !== null || tool.value === 'brush' || tool.value === 'fill';
    if (!stroke.value) beginStroke();
    if (ends) endStroke();
  } else if (key === 'Escape') stroke.value = null;
  else if (key === 'Delete' || key === 'Backspace') put(GROUND);
  else if (key === '+' || key === '-') moveView(key === '+' ? ZOOM_STEP : 1 / ZOOM_STEP);
  else if (typed) {
    sign.value = typed.sign;
    put(typed.sign);
  } else return false;
  return true;
}

export function onBoardKey(event: KeyboardEvent): void {
  // Some keyboards need AltGr for # and ~, which Windows reports as Ctrl and Alt.
  if (
    event.metaKey ||
    (event.ctrlKey && !event.altKey) ||
    (event.altKey && event.key in STEPS) ||
    !act(event)
  )
    return;
  event.preventDefault();
  const { col, row } = cursor.value;
  reveal(cursor.value);
  const faults = checked.value?.check.faults.filter((fault) => fault.col === col && fault.row === row) ?? [];
  const begun = stroke.value ? [t('Press Space again at the other end.')] : [];
  announce([cursorText(), ...faults.map(serverText), ...begun].join('\n'));
}

/** Undo and redo work anywhere on the page but in a text box, which has its own. */
export function onPageKey(event: KeyboardEvent): void {
  const typing = event.target instanceof Element && event.target.matches('textarea, [type="text"]');
  if (!(event.ctrlKey || event.metaKey) || event.altKey || typing || openDialogs.value.length > 0) return;
  const letter = letterOf(event);
  if (letter !== 'z' && letter !== 'y') return;
  event.preventDefault();
  stroke.value = null;
  if (letter === 'y' || event.shiftKey) draft.redo();
  else draft.undo();
}
