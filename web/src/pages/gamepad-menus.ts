// Menus by gamepad: the D-pad moves the focus, A presses, B closes a dialog, and Start opens the menu.

import { A, B, connected, DOWN, LEFT, RIGHT, START, UP } from '../controls/gamepad.ts';
import { controls } from './devices.ts';
import { visit } from './room/entry.ts';

const FOCUSABLE = 'a[href], button:enabled, input:enabled:not([type=text], [type=password])';

let held = new Set<number>();

/** Call on each animation frame. */
export function pollGamepadMenus(): void {
  const pads = document.hasFocus() ? connected() : [];
  const before = held;
  held = new Set(
    [A, B, START, UP, DOWN, LEFT, RIGHT].filter((at) => pads.some((pad) => pad.buttons[at]?.pressed)),
  );
  for (const button of held) if (!before.has(button)) press(button);
}

function press(button: number): void {
  const dialog = [...document.querySelectorAll<HTMLDialogElement>('dialog[open]')].at(-1);
  if (dialog && (button === B || button === START)) {
    dialog.dispatchEvent(new Event('cancel'));
  } else if (!dialog && visit.value?.locals) {
    // A shared screen reads each gamepad by itself.
  } else if (button === START) {
    if (visit.value?.admitted.value) visit.value.dialog.value = 'menu';
  } else if (button !== B && (dialog || !controls.value) && !document.querySelector('.settling')) {
    operate(dialog ?? document, button);
  }
}

function operate(scope: ParentNode, button: number): void {
  const targets = [...scope.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (target) => target.offsetWidth > 0,
  );
  const at = targets.indexOf(document.activeElement as HTMLElement);
  const focused = targets[at];
  const by = button === UP || button === LEFT ? -1 : 1;
  if (!focused) {
    focus(targets.find((target) => target.matches('.primary, .ballot-card')) ?? targets[0]);
  } else if (button === A) {
    focused.click();
  } else if (focused instanceof HTMLInputElement && focused.type === 'range' && button >= LEFT) {
    focused.stepUp(by);
    focused.dispatchEvent(new Event('input'));
  } else {
    focus(targets.at((at + by) % targets.length));
  }
}

/** Browsers show the focus ring after keyboard input only, so it has to be asked for. */
function focus(target: HTMLElement | undefined): void {
  target?.focus();
  target?.classList.add('pointed');
  target?.addEventListener('blur', () => target.classList.remove('pointed'), { once: true });
}
