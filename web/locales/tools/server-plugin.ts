// Gives the server its own messages in each language, for link previews and documents: see server/internal/httpd/languages.go.

import type { Plugin } from 'vite';
import { ENGLISH, LANGUAGES } from '../../src/i18n/languages.ts';
import { isTranslated, readEntries } from './catalogue.ts';

function messagesOf(tag: string): Record<string, string> {
  const entries = readEntries(tag).filter(
    (entry) => isTranslated(entry) && entry.files.some((file) => file.startsWith('server/')),
  );
  return Object.fromEntries(entries.map(({ id, translation }) => [id, translation]));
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
