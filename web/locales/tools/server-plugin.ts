// Gives the server its own messages in each language, for link previews: see server/internal/httpd/languages.go.

import type { Plugin } from 'vite';
import { ENGLISH, LANGUAGES } from '../../src/i18n/languages.ts';
import { compile, isTranslated, readEntries } from './catalogue.ts';

/** Those with a plural are left out, since the server knows only English plural rules. */
function messagesOf(tag: string): Record<string, string> {
  const compiled = readEntries(tag)
    .filter((entry) => isTranslated(entry) && entry.files.some((file) => file.startsWith('server/')))
    .map(({ id, translation }) => ({ id, tokens: compile(translation) }))
    .filter(({ tokens }) => tokens.every((token) => typeof token === 'string'));
  return Object.fromEntries(compiled.map(({ id, tokens }) => [id, tokens.join('')]));
}

export const serverCatalogues: Plugin = {
  name: 'server-catalogues',
  generateBundle() {
    const languages = LANGUAGES.filter((language) => language !== ENGLISH).map(({ tag, dir = 'ltr' }) => ({
      tag,
      dir,
      messages: messagesOf(tag),
    }));
    this.emitFile({ type: 'asset', fileName: 'languages.json', source: JSON.stringify(languages) });
  },
};
