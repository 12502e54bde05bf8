// Holds the controller's page to its budget in every language. e2e/controller.spec.ts sees what a browser fetches.

import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { MOST_CONTROLLER_BYTES } from '../e2e/rig/download.ts';
import { keyOf } from '../src/i18n/key.ts';
import { LANGUAGES } from '../src/i18n/languages.ts';
import { buildController } from '../vite.config.ts';
import { ROOT } from './tools/catalogue.ts';

/** Allowed for each response. */
const HEADER_BYTES = 500;

/** Plain http gets gzip, which is larger than Brotli. */
const sent = (source: string | Uint8Array) => gzipSync(source, { level: 9 }).length + HEADER_BYTES;

vi.stubEnv('NODE_ENV', 'production');
const files = await buildController().finally(vi.unstubAllEnvs);
const catalogues = files.filter(({ fileName }) => fileName.endsWith('.json'));

test('the controller’s page and any one of its catalogues fit the budget', () => {
  // The rest is the pseudo-locale, and fonts that this page does not use.
  const own = files.filter(({ fileName }) => fileName.includes('controller'));
  const page = own.reduce(
    (sum, { source }) => sum + sent(source),
    sent(readFileSync(`${ROOT}web/public/favicon.svg`)),
  );
  expect(own.map(({ fileName }) => extname(fileName)).sort()).toEqual(['.css', '.html', '.js']);
  expect(catalogues).toHaveLength(LANGUAGES.length - 1);
  for (const { fileName, source } of catalogues)
    expect.soft(page + sent(source), fileName).toBeLessThanOrEqual(MOST_CONTROLLER_BYTES);
});

test.each([
  'Where am I?',
  'The next round waits for the host',
  'You finished the cup {place}, with {points, plural, one {# point} other {# points}}.',
  'The host removed you from the room.',
  'The host has locked this room.',
  'You are banned from this server.',
  'Too many wrong room codes from your network.',
  'That name is blank.',
  'You are {name} until the host approves your own name.',
])('the controller’s catalogues have “%s”', (message) => {
  for (const { source } of catalogues) expect(JSON.parse(String(source))[0]).toContain(keyOf(message));
});
