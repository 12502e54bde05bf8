// Input that was meant for one screen presses nothing on the next: neither the second click of a double click,
// nor the repeats of a key that is still held.

import { useLayoutEffect } from 'preact/hooks';

/** The keys that move the focus, press a control or close a dialog. */
// untranslated: the names of keys in events
const OPERATING_KEYS = ['Tab', 'Enter', ' ', 'Escape'];

/** Those that have not gone down afresh since the screen changed. */
let heldOver = new Set<string>();

/** Says that the screen changes when the component appears or goes, and whenever `screen` does. */
export function useScreenChange(screen?: unknown): void {
  useLayoutEffect(() => {
    const changed = () => {
      heldOver = new Set(OPERATING_KEYS);
    };
    changed();
    return changed;
  }, [screen]);
}

export function ignoreStrayInput(): void {
  const onKey = (event: KeyboardEvent) => {
    if (!event.repeat) heldOver.delete(event.key);
    else if (heldOver.has(event.key)) event.preventDefault();
  };
  addEventListener('keydown', onKey, { capture: true });

  let first: { control: Element; dialog: Element | null } | null = null;
  const onClick = (event: MouseEvent) => {
    if (!(event.target instanceof Element)) return;
    const dialog = event.target.closest('dialog');
    if (event.detail === 2 && first && (!first.control.isConnected || first.dialog !== dialog)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === 'click') {
      first = { control: event.target.closest('button, a') ?? event.target, dialog };
    }
  };
  // A dialog closes on a press of its backdrop, before there is a click.
  addEventListener('mousedown', onClick, { capture: true });
  addEventListener('click', onClick, { capture: true });
}
