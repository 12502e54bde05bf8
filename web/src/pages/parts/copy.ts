// Copying the text of an element to the clipboard.

import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { announce } from './announcer.tsx';
import { useTimeout } from './timeout.ts';

const OUTCOME_MS = 2500;

/**
 * Plain http has no clipboard API. There it selects the text and tries `execCommand`; if that fails too,
 * the player can copy the selection.
 */
async function copyText(element: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(element.textContent ?? '');
    return true;
  } catch {
    getSelection()?.selectAllChildren(element);
    return document.execCommand('copy');
  }
}

/** `source` is the ref for the element with the text. `copied` is whether the last try worked, and null before any. */
export function useCopy<Source extends HTMLElement = HTMLParagraphElement>() {
  const source = useRef<Source>(null);
  const copied = useSignal<boolean | null>(null);
  const copy = async () => {
    copied.value = !!source.current && (await copyText(source.current));
  };
  return { source, copied, copy };
}

/** What a copy button says: its own label, until it has been pressed. */
export function copyLabel(copied: boolean | null, label: string): string {
  if (copied === null) return label;
  return copied ? t('Copied!') : t('Copy it by hand');
}

/** The same as `useCopy`, but the outcome is read out, and is forgotten after a moment. */
export function useAnnouncedCopy() {
  const { source, copied, copy } = useCopy();
  useTimeout(OUTCOME_MS, copied.value, () => {
    copied.value = null;
  });
  return { source, copied, copy: () => copy().then(() => announce(copyLabel(copied.value, ''))) };
}
