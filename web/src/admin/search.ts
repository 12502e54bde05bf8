import { searchable } from '../pages/text.ts';

/** Whether each word that was typed is somewhere in the texts. An apostrophe may be left out. */
export function matches(typed: string, texts: string[]): boolean {
  const plain = (text: string) => searchable(text).replaceAll("'", '');
  const searched = plain(texts.join(' '));
  return plain(typed)
    .split(/\s+/)
    .every((word) => searched.includes(word));
}
