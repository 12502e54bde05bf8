// Twin sticks. The left half of the screen moves. The right half aims, and throws on release;
// a tap there throws at the nearest target, and coming back to the centre calls a throw off.

import type { InputState } from './input-state.ts';
import { onArena } from './mouse.ts';
import { Stick } from './stick.ts';

const REST_TOP = 'calc(100% - 88px - env(safe-area-inset-bottom))';

export class Touch {
  readonly moving = new Stick('move', '#fff6e3', {
    left: 'calc(84px + env(safe-area-inset-left))',
    top: REST_TOP,
  });
  readonly aiming = new Stick('aim', '#ffc65c', {
    left: 'calc(100% - 160px - env(safe-area-inset-right))',
    top: REST_TOP,
  });
  readonly #sticks = [this.moving, this.aiming];

  constructor(host: HTMLElement, inputState: InputState, signal: AbortSignal) {
    const local = ({ clientX, clientY }: PointerEvent) => {
      const box = host.getBoundingClientRect();
      return [clientX - box.left, clientY - box.top] as const;
    };
    const held = (event: PointerEvent) => this.#sticks.find((stick) => stick.pointer === event.pointerId);
    const down = (event: PointerEvent) => {
      if (event.pointerType === 'mouse' || !onArena(host, event)) return;
      event.preventDefault();
      inputState.device.value = 'touch';
      // Touching the arena puts the chat's keyboard away.
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      const [x, y] = local(event);
      const stick = x < host.clientWidth / 2 ? this.moving : this.aiming;
      if (stick.pointer === null) stick.grab(event.pointerId, x, y);
    };
    const up = (event: PointerEvent) => {
      const stick = held(event);
      if (stick === this.aiming && (stick.angle !== null || !stick.pushed))
        inputState.throw(stick.angle ?? 'nearest');
      stick?.release();
    };
    host.addEventListener('pointerdown', down, { signal });
    addEventListener('pointermove', (event) => held(event)?.move(...local(event)), { signal, capture: true });
    addEventListener('pointerup', up, { signal, capture: true });
    addEventListener('pointercancel', (event) => held(event)?.release(), { signal, capture: true });
    // Safari zooms on a double tap and magnifies on a long press, whatever touch-action says.
    host.addEventListener(
      'touchstart',
      (event) => onArena(host, event) && event.cancelable && event.preventDefault(),
      { signal, passive: false },
    );

    const before = host.style.touchAction;
    host.style.touchAction = 'none';
    host.append(...this.#sticks.map((stick) => stick.element));
    signal.addEventListener('abort', () => {
      host.style.touchAction = before;
      for (const stick of this.#sticks) stick.element.remove();
    });
  }

  show(visible: boolean): void {
    for (const { element } of this.#sticks) if (element.hidden === visible) element.hidden = !visible;
  }

  release(): void {
    for (const stick of this.#sticks) stick.release();
  }
}
