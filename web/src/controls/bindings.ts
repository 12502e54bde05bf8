// Which key does what. Keys are physical positions (`KeyboardEvent.code`), so the defaults lie under
// the same fingers on every layout, and only their labels differ.

import { computed, signal } from '@preact/signals-core';
import { language, t } from '../i18n/index.ts';
import { stored } from '../storage/stored.ts';

export const ACTIONS = ['up', 'left', 'down', 'right', 'throw', 'dash', 'flare', 'dim'] as const;
export type Action = (typeof ACTIONS)[number];
export type Bindings = Readonly<Record<Action, string>>;

const DEFAULTS: Bindings = {
  up: 'KeyW',
  left: 'KeyA',
  down: 'KeyS',
  right: 'KeyD',
  throw: 'KeyF',
  // untranslated: a key's code
  dash: 'Space',
  flare: 'KeyE',
  dim: 'KeyQ',
};

/** Bindings that were stored before dimming existed lack its key. It gets the first of these that is free. */
const DIM_KEYS = [DEFAULTS.dim, 'KeyC', 'KeyX', 'KeyZ', 'KeyR', 'KeyV', 'KeyG', 'KeyT'];

/** These work too, unless they have been bound to something else. */
const SECOND_KEYS: Readonly<Record<string, Action>> = {
  ArrowUp: 'up',
  ArrowLeft: 'left',
  ArrowDown: 'down',
  ArrowRight: 'right',
  ShiftLeft: 'dim',
  ShiftRight: 'dim',
};

/** Reserved keys, which the page or the browser uses. */
const RESERVED =
  /^(|Unidentified|(Numpad)?Enter|Tab|Escape|CapsLock|F\d+|(Control|Alt|Meta|OS)(Left|Right))$/;

function bindable(code: unknown): boolean {
  return typeof code === 'string' && !RESERVED.test(code);
}

function withDim(keys: Partial<Bindings> | null): Partial<Bindings> {
  return { dim: DIM_KEYS.find((code) => !Object.values(keys ?? {}).includes(code)), ...keys };
}

function complete(value: unknown): boolean {
  const keys = withDim(value as Partial<Bindings> | null);
  const codes = ACTIONS.map((action) => keys[action]);
  return codes.every(bindable) && new Set(codes).size === codes.length;
}

const saved = stored<Partial<Bindings>>('bindings', DEFAULTS, complete);
export const bindings = computed(() => withDim(saved.value) as Bindings);

export function setBindings(keys: Bindings): void {
  saved.value = keys;
}

/**
 * An action that already had the key swaps keys with this one, so nothing is left unbound. False means the
 * key is reserved.
 */
export function rebind(action: Action, code: string): boolean {
  if (!bindable(code)) return false;
  const old = bindings.value;
  const holder = ACTIONS.find((other) => old[other] === code) ?? action;
  setBindings({ ...old, [holder]: old[action], [action]: code });
  return true;
}

/** Returns the bindings that were replaced, or null if they were the defaults already. */
export function resetBindings(): Bindings | null {
  const old = bindings.value;
  setBindings(DEFAULTS);
  return ACTIONS.some((action) => old[action] !== DEFAULTS[action]) ? old : null;
}

export function actionOf(code: string): Action | undefined {
  return ACTIONS.find((action) => bindings.value[action] === code) ?? SECOND_KEYS[code];
}

/** What is printed on each key, as far as the browser has told. */
const printed = signal<ReadonlyMap<string, string>>(new Map());

// Only Chromium has the layout map, and only in a secure context. Elsewhere, labels are learned from key presses.
type LayoutNavigator = { keyboard?: { getLayoutMap?(): Promise<Iterable<[string, string]>> } };
(globalThis.navigator as LayoutNavigator | undefined)?.keyboard?.getLayoutMap?.().then(
  (layout) => {
    printed.value = new Map([...layout, ...printed.value]);
  },
  () => {},
);

export function learnLabel({ code, key, shiftKey }: Pick<KeyboardEvent, 'code' | 'key' | 'shiftKey'>): void {
  const label = key.toLowerCase();
  if (shiftKey || !/^\S$/u.test(key) || printed.value.get(code) === label) return;
  printed.value = new Map(printed.value).set(code, label);
}

/** What is printed on a key, where its code is an English word. Punctuation is as on a US keyboard. */
const NAMES: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowDown: '↓',
  ArrowRight: '→',
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
  Backspace: '⌫',
};

/** A key's name for people. It reads a signal, so a component that calls it follows the layout. */
export function keyLabel(code: string): string {
  const letter = printed.value.get(code);
  if (letter) return letter === 'ß' ? letter : letter.toUpperCase();
  // untranslated: a key's code
  const isSpace = code === 'Space';
  // translators: The space bar. Keep it short.
  if (isSpace) return t('Space');
  // The side and the word "pad" are English, and on no key.
  const cap = language.value.tag === 'en' ? code : code.replace(/^(Shift).+|^(Num)pad/, '$1$2');
  return NAMES[code] ?? cap.replace(/^(Key|Digit)/, '').replace(/([a-z])([A-Z\d])/g, '$1 $2');
}
