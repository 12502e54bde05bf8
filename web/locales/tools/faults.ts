// Runs on each file the check that suits its kind.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { ENGLISH } from '../../src/i18n/languages.ts';
import { ROOT, readEntries } from './catalogue.ts';
import { directionFaults } from './direction.ts';
import { sourceFaults, translationFaults } from './entry-rules.ts';
import { untranslatedFaults } from './untranslated.ts';

/** The admin panel stays English, and tests and tools are not shown to players. */
const EXEMPT = /^web\/src\/admin\/|^web\/locales\/.*\.ts$|\.test\.ts$/;

function fileFaults(path: string): string[] {
  const name = relative(ROOT, path);
  if (EXEMPT.test(name) || !/\.(po|css|tsx?)$/.test(name)) return [];
  if (name.endsWith('.po')) {
    const tag = basename(name, '.po');
    return readEntries(tag)
      .flatMap((entry) => (tag === ENGLISH.tag ? sourceFaults(entry.id) : translationFaults(entry, tag)))
      .map((problem) => `${name}: ${problem}`);
  }
  const code = readFileSync(path, 'utf8');
  const faults = name.endsWith('.css') ? directionFaults(code) : untranslatedFaults(name, code);
  return faults.map(({ line, problem }) => `${name}:${line}: ${problem}`);
}

/** What is wrong in a file, or in all that a folder holds. */
export function faultsIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return fileFaults(resolve(path));
  return readdirSync(path).flatMap((name) => faultsIn(join(path, name)));
}
