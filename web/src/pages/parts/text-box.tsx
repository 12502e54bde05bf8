import type { Signal } from '@preact/signals';
import type { InputHTMLAttributes, RefObject } from 'preact';
import { clip } from '../text.ts';

/**
 * The keyCode of a key that an IME has handled. In Safari it is the only sign of the Enter that confirms a
 * candidate.
 */
const IME_KEY = 229;

/** UTF-8 takes at most this many bytes for each of the units that maxLength counts. */
const BYTES_PER_UNIT = 3;

type TextBoxProps = Pick<
  InputHTMLAttributes,
  | 'id'
  | 'placeholder'
  | 'aria-label'
  | 'enterKeyHint'
  | 'autoCapitalize'
  | 'onBlur'
  | 'aria-autocomplete'
  | 'aria-controls'
  | 'aria-activedescendant'
  | 'aria-describedby'
> & {
  text: Signal<string>;
  /** The most characters, as a reader counts them. */
  characters?: number;
  /** The most bytes that the wire carries. */
  bytes: number;
  box?: RefObject<HTMLInputElement | null>;
  secret?: boolean;
  onEnter: () => void;
  /** Sees each key first, but for those of an IME. By preventing the default, it keeps Enter from `onEnter`. */
  onKey?: (event: KeyboardEvent) => void;
};

/** A line of text in any script, kept within the server's limits. */
export function TextBox({ text, characters, bytes, box, secret, onEnter, onKey, ...rest }: TextBoxProps) {
  return (
    <input
      {...rest}
      ref={box}
      class="input"
      {...(secret ? { type: 'password' } : { type: 'text' })}
      // An empty box with `auto` is left to right, whatever the page is.
      dir={text.value ? 'auto' : undefined}
      autocomplete="off"
      spellcheck={false}
      maxLength={Math.floor(bytes / BYTES_PER_UNIT)}
      value={text.value}
      onInput={(event) => {
        const input = event.currentTarget;
        // Setting the value would end an IME composition.
        if (characters && !event.isComposing) {
          const clipped = clip(input.value, characters);
          if (clipped !== input.value) input.value = clipped;
        }
        text.value = input.value;
      }}
      onKeyDown={(event) => {
        if (isComposing(event)) return;
        onKey?.(event);
        if (event.key !== 'Enter' || event.repeat || event.defaultPrevented) return;
        event.preventDefault();
        if (characters) text.value = clip(text.value, characters);
        onEnter();
      }}
    />
  );
}

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY;
}

/** A button's mousedown handler that keeps the button from taking the keyboard focus. */
export function keepFocus(event: Event): void {
  event.preventDefault();
}
