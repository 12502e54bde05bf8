import { type Action, actionOf, learnLabel } from './bindings.ts';
import { direction, type InputState } from './input-state.ts';

/** Key presses in these elements do not control the game. */
const TAKES_KEYS = 'input, textarea, select, dialog, [contenteditable]';

function within(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

export class Keyboard {
  readonly #inputState: InputState;
  /** By key, as two keys may stand for one action. */
  readonly #held = new Map<string, Action>();
  /** Pressed since the last step, though perhaps let go again. */
  readonly #tapped = new Set<Action>();
  /** Space presses a button that was focused by keyboard. After a click on a button, Space must still dash. */
  #tabbedTo: EventTarget | null = null;

  constructor(inputState: InputState) {
    this.#inputState = inputState;
    addEventListener('keydown', (event) => this.#down(event));
    // In the capture phase, so that nothing on the page can swallow a release.
    addEventListener('keyup', (event) => this.#up(event), { capture: true });
    addEventListener('focusin', ({ target }) => {
      this.#tabbedTo = within(target, ':focus-visible') ? target : null;
      if (within(target, TAKES_KEYS)) this.release();
    });
  }

  holds(action: Action): boolean {
    return [...this.#held.values()].includes(action);
  }

  /** Call once a step. */
  heading(): number | null {
    const down = (action: Action) => Number(this.#tapped.has(action) || this.holds(action));
    const heading = direction(down('right') - down('left'), down('down') - down('up'));
    this.#tapped.clear();
    return heading;
  }

  release(): void {
    this.#held.clear();
    this.#tapped.clear();
  }

  #up({ code, shiftKey }: KeyboardEvent): void {
    this.#held.delete(code);
    // With both Shift keys down, Windows reports the release of only one.
    if (!shiftKey) for (const shift of ['ShiftLeft', 'ShiftRight']) this.#held.delete(shift);
  }

  #down(event: KeyboardEvent): void {
    // macOS reports no release of a key while Command is down.
    if (event.metaKey) this.release();
    if (
      !this.#inputState.active ||
      event.ctrlKey ||
      event.altKey ||
      event.metaKey ||
      event.isComposing ||
      within(event.target, TAKES_KEYS)
    )
      return;
    const action = actionOf(event.code);
    if (!action || (event.code === 'Space' && event.target === this.#tabbedTo)) return;
    event.preventDefault();
    learnLabel(event);
    this.#inputState.device.value = 'keyboard';
    this.#held.set(event.code, action);
    if (event.repeat) return;
    if (action === 'throw') this.#inputState.throw('travel');
    else if (action === 'dash' || action === 'flare') this.#inputState.press(action);
    else if (action === 'dim') this.#inputState.dim.press();
    else this.#tapped.add(action);
  }
}
