// Holds the game's own source and catalogues to the rules of docs/translating.md.

import { readdirSync } from 'node:fs';
import { getCatalogs } from '@lingui/cli/api';
import { getConfig } from '@lingui/conf';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../src/i18n/languages.ts';
import { catalogueFile, ROOT, readEntries } from './tools/catalogue.ts';
import { faultsIn } from './tools/faults.ts';

const TAGS = LANGUAGES.map(({ tag }) => tag);

test('the pages have no text outside the catalogues, and no CSS that ignores direction', () => {
  expect(faultsIn(`${ROOT}web/src`)).toEqual([]);
});

test('each language has a catalogue, and each catalogue a language', () => {
  const files = readdirSync(`${ROOT}web/locales`).filter((name) => name.endsWith('.po'));
  expect(files.sort()).toEqual(TAGS.map((tag) => `${tag}.po`).sort());
});

test('the catalogues have the messages of the source, or else need `make translations`', async () => {
  const [catalog] = await getCatalogs(getConfig({ configPath: `${ROOT}web/locales/lingui.config.ts` }));
  const describe = (id = '', context?: string) => (context ? `${id} (${context})` : id);
  const extracted = Object.values((await catalog?.collect()) ?? {});
  const wanted = extracted.map(({ message, context }) => describe(message, context)).sort();
  expect(wanted).not.toEqual([]);
  for (const tag of TAGS) {
    const listed = readEntries(tag).map(({ id, context }) => describe(id, context));
    expect(listed.sort(), tag).toEqual(wanted);
  }
});

test.each(TAGS)('the catalogue %s is complete and well formed', (tag) => {
  expect(faultsIn(catalogueFile(tag))).toEqual([]);
});
