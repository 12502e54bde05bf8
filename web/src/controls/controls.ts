// Turns keyboard, mouse, touch and gamepad into one Intent for each step. All work at once.
// One Controls lasts as long as the page, so a thumb or a key that is held from one round into the next still steers.

import { computed, type ReadonlySignal } from '@preact/signals-core';
import { RoleState } from '../../../shared/protocol/protocol.ts';
import { t } from '../i18n/index.ts';
import type { Intent } from '../play/intent.ts';
import type { Scene } from '../play/scene.ts';
import { assisted, nearestTarget } from './assist.ts';
import { type Action, bindings, keyLabel } from './bindings.ts';
import { Gamepads } from './gamepad.ts';
import { type Aim, type Button, type Device, direction, InputState } from './input-state.ts';
import { Keyboard } from './keyboard.ts';
import { Mouse } from './mouse.ts';
import { type StickPlaces, Touch } from './touch.ts';

type ToWorld = (clientX: number, clientY: number) => { x: number; y: number };

const GAMEPAD_LABELS: Partial<Record<Action, string>> = { throw: 'RT', dash: 'A', flare: 'B', dim: 'LB' };

export class Controls {
  readonly #inputState = new InputState();
  readonly #keyboard = new Keyboard(this.#inputState);
  readonly #gamepads = new Gamepads();
  readonly #mouse: Mouse;
  readonly #touch: Touch;
  readonly #toWorld: ToWorld;
  readonly #labels = new Map<Action, ReadonlySignal<string>>();
  #scene: Scene | null = null;
  #steered = false;

  readonly device: ReadonlySignal<Device> = this.#inputState.device;
  /** For the button on the page. */
  readonly dim = this.#inputState.dim;

  /** `host` covers the arena, and must be positioned: the touch sticks are drawn in it. */
  constructor(host: HTMLElement, toWorld: ToWorld, sticks?: StickPlaces) {
    this.#toWorld = toWorld;
    this.#mouse = new Mouse(host, this.#inputState);
    this.#touch = new Touch(host, this.#inputState, sticks);
    // A key or button that is released while the window lacks the focus sends no event.
    const release = () => {
      for (const device of [this.#keyboard, this.#mouse, this.#touch, this.#gamepads]) device.release();
    };
    addEventListener('blur', release);
    document.addEventListener('visibilitychange', release);
  }

  /** Takes over the keys and the arena, for a round. */
  start(): void {
    this.#inputState.active = true;
  }

  /** Gives the keys back to the page. */
  stop(): void {
    this.#inputState.active = false;
    this.#inputState.clear();
    this.#touch.show(false);
    this.#scene = null;
  }

  /** Call on each frame of a round. */
  update(scene: Scene): void {
    this.#scene = scene;
    this.dim.follow(scene.cover);
    if (document.hasFocus() && !document.querySelector('dialog[open]')) this.#gamepads.poll(this.#inputState);
    else this.#gamepads.release();
    this.#touch.show(
      scene.own !== null && scene.own.role?.state !== RoleState.Out && this.device.peek() === 'touch',
    );
  }

  /** Call once for each step. */
  read(): Intent {
    const inputState = this.#inputState;
    const held = this.#mouse.throwing ? 'pointer' : this.#keyboard.holds('throw') ? 'travel' : null;
    const aim = inputState.take('throw') ? inputState.aim : held;
    const heading = this.#keyboard.heading() ?? this.#touch.moving.angle ?? this.#gamepads.heading;
    this.#steered ||= heading !== null;
    return {
      heading,
      aim: this.#angleOf(aim),
      throw: aim !== null,
      dash: inputState.take('dash') || this.#keyboard.holds('dash'),
      flare: inputState.take('flare') || this.#keyboard.holds('flare'),
      dim: this.dim.read(this.#keyboard.holds('dim') || this.#gamepads.dimming),
    };
  }

  /** Whether the player has steered since the previous call. */
  takeSteered(): boolean {
    const steered = this.#steered;
    this.#steered = false;
    return steered;
  }

  /** Where a stick is aiming, with assist, for the renderer to show; null when none is. */
  get aiming(): number | null {
    return this.#angleOf(this.#touch.aiming.angle ?? this.#gamepads.aiming);
  }

  /** For buttons on the page. A throw goes to the nearest target. */
  press(button: Button): void {
    if (button === 'throw') this.#inputState.throw('nearest');
    else this.#inputState.press(button);
  }

  /** The key or button for an action on the device in use. It is empty where the action has a button on the screen. */
  labelOf(action: Action): ReadonlySignal<string> {
    const label = this.#labels.get(action) ?? computed(() => this.#label(action));
    this.#labels.set(action, label);
    return label;
  }

  #label(action: Action): string {
    switch (this.device.value) {
      case 'keyboard': {
        const key = keyLabel(bindings.value[action]);
        // translators: Under “Throw” on a small round button. Keep it very short.
        return action === 'throw' ? t('Click or {key}', { key }) : key;
      }
      case 'gamepad':
        return GAMEPAD_LABELS[action] ?? t('Left stick');
      case 'touch':
        // translators: A verb: touch the screen.
        return action === 'throw' ? t('Tap') : '';
    }
  }

  #angleOf(aim: Aim | null): number | null {
    const scene = this.#scene;
    if (aim === null || aim === 'travel' || !scene?.own) return null;
    if (aim === 'nearest') return nearestTarget(scene, scene.own);
    if (aim !== 'pointer') return assisted(scene, scene.own, aim);
    const { x, y } = this.#toWorld(this.#mouse.x, this.#mouse.y);
    return direction(x - scene.own.x, y - scene.own.y);
  }
}
