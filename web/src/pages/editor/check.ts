// Asks the server about a map's text. Only the server validates maps, so the page has no rules of its own to keep in step.

import { computed, effect, signal } from '@preact/signals';
import type { MapCheck } from '../api.gen.ts';
import { postText } from '../api.ts';
import { textOf } from './drawing.ts';
import { draft } from './state.ts';

/** A check waits this long for the next stroke. */
const SETTLE_MS = 200;
const RETRY_MS = 3000;

export const draftText = computed(() => textOf(draft.drawing));

/** The latest answer about the draft, and the text that it is about. */
export const checked = signal<{ text: string; check: MapCheck } | null>(null);
export const checkFailure = signal<Error | null>(null);

/** True when the draft as it is now is known to have faults. */
export const faulty = computed(
  () => checked.value?.text === draftText.value && checked.value.check.faults.length > 0,
);

export function checkText(text: string | Blob): Promise<MapCheck> {
  return postText('maps/check', text);
}

/** Checks the draft whenever it changes, until the returned function is called. */
export function keepChecking(): () => void {
  return effect(() => {
    const text = draftText.value;
    let wanted = true;
    const ask = async () => {
      const answer = await checkText(text).catch((error: Error) => error);
      if (!wanted) return;
      checkFailure.value = answer instanceof Error ? answer : null;
      if (answer instanceof Error) timer = setTimeout(ask, RETRY_MS);
      else checked.value = { text, check: answer };
    };
    let timer = setTimeout(ask, SETTLE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  });
}
