// Two players can share a screen's keyboard. Each half is read as a gamepad is, so nothing else tells them apart.

import { A, B, BACK, DOWN, LEFT, LEFT_BUMPER, type Pad, RIGHT, UP, X, Y } from '../../controls/gamepad.ts';
import { hasModifier } from '../parts/keys.ts';

/** For each half, the gamepad's button that each key stands for. Keys are physical positions. */
// untranslated: the codes of keys
const HALVES: readonly Readonly<Record<string, number>>[] = [
  { KeyW: UP, KeyA: LEFT, KeyS: DOWN, KeyD: RIGHT, Space: A, KeyF: X, KeyE: B, KeyQ: LEFT_BUMPER, KeyR: Y },
  {
    ArrowUp: UP,
    ArrowLeft: LEFT,
    ArrowDown: DOWN,
    ArrowRight: RIGHT,
    Enter: A,
    Slash: X,
    Period: B,
    Comma: LEFT_BUMPER,
    KeyM: Y,
  },
];
const BUTTONS = 16;

/** A gamepad or half of the keyboard. `index` is the browser's for a gamepad, and below 0 for the keyboard. */
export interface Source extends Pad {
  index: number;
  id: string;
  vibrationActuator?: GamepadHapticActuator | null;
}

/** The code of the key that stands for a button on one half. */
export function keyFor(half: number, button: number): string {
  return Object.entries(HALVES[half] ?? {}).find(([, stands]) => stands === button)?.[0] ?? '';
}

export class SharedKeyboard {
  readonly #held = new Set<string>();

  /** `changed` is called at once, so that no tap falls between two frames. */
  constructor(signal: AbortSignal, inRound: () => boolean, changed: () => void) {
    const onDown = (event: KeyboardEvent) => {
      // macOS reports no release of a key while Command is down.
      if (event.metaKey) this.#held.clear();
      if (hasModifier(event) || belongsToPage(event, inRound())) return;
      if (event.code !== 'Escape' && !HALVES.some((keys) => event.code in keys)) return;
      event.preventDefault();
      if (event.repeat) return;
      this.#held.add(event.code);
      changed();
    };
    const onUp = ({ code }: KeyboardEvent) => this.#held.delete(code) && changed();
    addEventListener('keydown', onDown, { signal });
    addEventListener('keyup', onUp, { signal, capture: true });
    addEventListener('blur', () => this.#held.clear(), { signal });
  }

  halves(): Source[] {
    return HALVES.map((keys, half) => {
      const down = [...this.#held].map((code) => (code === 'Escape' ? BACK : keys[code]));
      const buttons = Array.from({ length: BUTTONS }, (_, button) => ({ pressed: down.includes(button) }));
      return { index: -1 - half, id: 'keyboard', axes: [], buttons };
    });
  }
}

/** Between rounds, Space and Enter still press a button that was reached with Tab. */
function belongsToPage({ target, code }: KeyboardEvent, inRound: boolean): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('input, textarea, select, dialog')) return true;
  // untranslated: the codes of keys
  return !inRound && ['Space', 'Enter'].includes(code) && target.matches(':is(a, button):focus-visible');
}
