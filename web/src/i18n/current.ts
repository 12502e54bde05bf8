// The language that is in use. Whatever reads it inside a component, a computed or an effect runs again when it changes.

import { computed, signal } from '@preact/signals-core';
import { KEY_LENGTH } from './key.ts';
import { ENGLISH, type Language } from './languages.ts';
import type { Token } from './template.ts';

/** As the build writes it: every key in one string, and then the translations in the same order. */
export type Catalogue = [keys: string, ...translations: (string | Token[])[]];

interface Current {
  language: Language;
  /** What `Intl` is given: the language, perhaps in a regional form. */
  locale: string;
  translations: Map<string, string | Token[]>;
  /** Rewrites all text on its way to the screen. Only the pseudo-locale has one. */
  disguise?: (text: string) => string;
}

export const current = signal<Current>({ language: ENGLISH, locale: ENGLISH.tag, translations: new Map() });

export const language = computed(() => current.value.language);

export function activate(
  language: Language,
  [keys, ...texts]: Catalogue = [''],
  { regional = language.tag, disguise }: { regional?: string; disguise?: Current['disguise'] } = {},
): void {
  const keyAt = (index: number) => keys.slice(index * KEY_LENGTH, (index + 1) * KEY_LENGTH);
  current.value = {
    language,
    // Room codes, the clock and the arena's scores have Latin digits, so all other numbers do.
    locale: new Intl.Locale(regional, { numberingSystem: 'latn' }).toString(),
    translations: new Map(texts.map((text, index) => [keyAt(index), text])),
    disguise,
  };
}

export function disguised(text: string): string {
  return current.value.disguise?.(text) ?? text;
}
