import type { InputState } from './input-state.ts';

const LEFT = 1;
const RIGHT = 2;

/** True for an event on the arena itself, and false for one on a control that lies over it. */
export function onArena(host: HTMLElement, { target }: Event): boolean {
  return target === host || (target instanceof HTMLCanvasElement && host.contains(target));
}

export class Mouse {
  /** Where the pointer is in the window. */
  x = 0;
  y = 0;
  /** The buttons that went down on the arena and are still down. */
  #buttons = 0;

  constructor(host: HTMLElement, inputState: InputState) {
    const track = (event: PointerEvent) => {
      if (event.pointerType !== 'mouse') return;
      this.x = event.clientX;
      this.y = event.clientY;
      // A second mouse button arrives as a pointermove, so presses are found by comparing the button masks.
      const ours = this.#buttons !== 0 || (event.type === 'pointerdown' && onArena(host, event));
      const buttons = ours ? event.buttons : 0;
      const pressed = buttons & ~this.#buttons;
      this.#buttons = buttons;
      if (pressed) inputState.device.value = 'keyboard';
      if (pressed & LEFT) inputState.throw('pointer');
      if (pressed & RIGHT) inputState.press('flare');
    };
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
      addEventListener(type, track, { capture: true });
    }
    host.addEventListener('contextmenu', (event) => inputState.active && event.preventDefault());
  }

  get throwing(): boolean {
    return (this.#buttons & LEFT) !== 0;
  }

  release(): void {
    this.#buttons = 0;
  }
}
