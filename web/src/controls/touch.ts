// Twin sticks. The left half of the screen moves. The right half aims, and throws on release;
// a tap there throws at the nearest target, and coming back to the centre calls a throw off.

import type { InputState } from './input-state.ts';
import { onArena } from './mouse.ts';
import { Stick, type StickPlace } from './stick.ts';

const REST_TOP = 'calc(100% - 88px - env(safe-area-inset-bottom))';

export type StickPlaces = Readonly<Record<'move' | 'aim', StickPlace>>;

/** Small and in the corners, so that they hide little of the arena. */
const OVER_ARENA: StickPlaces = {
  move: { left: 'calc(min(84px, 20%) + env(safe-area-inset-left))', top: REST_TOP, travel: 46 },
  aim: { left: 'calc(max(100% - 160px, 56%) - env(safe-area-inset-right))', top: REST_TOP, travel: 46 },
};

export class Touch {
  readonly moving: Stick;
  readonly aiming: Stick;
  readonly #sticks: readonly Stick[];
  readonly #host: HTMLElement;

  constructor(host: HTMLElement, inputState: InputState, places = OVER_ARENA) {
    this.moving = new Stick('move', '#fff6e3', places.move);
    this.aiming = new Stick('aim', '#ffc65c', places.aim);
    this.#sticks = [this.moving, this.aiming];
    this.#host = host;
    const local = ({ clientX, clientY }: PointerEvent) => {
      const box = host.getBoundingClientRect();
      return [clientX - box.left, clientY - box.top] as const;
    };
    const held = (event: PointerEvent) => this.#sticks.find((stick) => stick.pointer === event.pointerId);
    const isOurs = (event: PointerEvent) =>
      inputState.active && event.pointerType !== 'mouse' && onArena(host, event);
    const stickAt = (x: number) => (x < host.clientWidth / 2 ? this.moving : this.aiming);
    const down = (event: PointerEvent) => {
      if (!isOurs(event)) return;
      event.preventDefault();
      inputState.device.value = 'touch';
      // Touching the arena puts the chat's keyboard away.
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      const [x, y] = local(event);
      const stick = stickAt(x);
      if (stick.pointer === null) stick.grab(event.pointerId, x, y);
    };
    const move = (event: PointerEvent) => {
      const stick = held(event);
      if (stick) stick.move(...local(event));
      // A thumb that landed before there was a lantern to steer takes the stick when it moves.
      else if (isOurs(event) && event.buttons && stickAt(local(event)[0]) === this.moving) down(event);
    };
    const up = (event: PointerEvent) => {
      const stick = held(event);
      if (stick === this.aiming && (stick.angle !== null || !stick.pushed))
        inputState.throw(stick.angle ?? 'nearest');
      stick?.release();
    };
    host.addEventListener('pointerdown', down);
    addEventListener('pointermove', move, { capture: true });
    addEventListener('pointerup', up, { capture: true });
    addEventListener('pointercancel', (event) => held(event)?.release(), { capture: true });
    // Safari zooms on a double tap and magnifies on a long press, whatever touch-action says.
    host.addEventListener(
      'touchstart',
      (event) => inputState.active && onArena(host, event) && event.cancelable && event.preventDefault(),
      { passive: false },
    );
  }

  show(visible: boolean): void {
    for (const { element } of this.#sticks) {
      if (!visible) element.remove();
      else if (!element.isConnected) this.#host.append(element);
    }
  }

  release(): void {
    for (const stick of this.#sticks) stick.release();
  }
}
