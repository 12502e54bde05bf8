// Reads PO files, and packs them into what a page downloads.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { CatalogFormatter, CatalogType } from '@lingui/conf';
import { formatter } from '@lingui/format-po';
import { type CompiledMessage, compileMessageOrThrow } from '@lingui/message-utils/compileMessage';
import type { Catalogue } from '../../src/i18n/current.ts';
import { keyOf } from '../../src/i18n/key.ts';
import type { Token } from '../../src/i18n/template.ts';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

const po = formatter({ lineNumbers: false });

/**
 * Lingui's PO format, in the order of the source files and then of the English. A screen's messages stay together,
 * which helps translators and compression, and moving or repeating a call changes nothing.
 */
export const poFormat: CatalogFormatter = {
  ...po,
  serialize(catalog, context) {
    const entries = Object.entries(catalog).map(([id, entry]) => {
      const files = [...new Set(entry.origin?.map(([file]) => file))].sort();
      const tidy = {
        ...entry,
        origin: files.map((file): [string] => [file]),
        comments: [...new Set(entry.comments)],
      };
      return { id, tidy, order: [files[0], entry.message, entry.context].join('\n') };
    });
    entries.sort((a, b) => (a.order < b.order ? -1 : 1));
    return po.serialize(Object.fromEntries(entries.map(({ id, tidy }) => [id, tidy])), context);
  },
};

export interface Entry {
  id: string;
  context?: string;
  translation: string;
  fuzzy: boolean;
  /** The source files that use it. */
  files: string[];
}

export const catalogueFile = (tag: string): string => `${ROOT}web/locales/${tag}.po`;

export function readEntries(tag: string): Entry[] {
  const filename = catalogueFile(tag);
  const catalog = po.parse(readFileSync(filename, 'utf8'), { locale: tag, sourceLocale: 'en', filename });
  return Object.values(catalog as CatalogType<{ flags?: string[] }>)
    .filter(({ obsolete }) => !obsolete)
    .map(({ message = '', context, translation = '', extra, origin = [] }) => ({
      id: message,
      context: context ?? undefined,
      translation,
      fuzzy: !!extra?.flags?.includes('fuzzy'),
      files: origin.map(([file]) => file),
    }));
}

export const isTranslated = ({ translation, fuzzy }: Entry): boolean => !!translation && !fuzzy;

/** Lingui's compiled form, with each plain {name} left in the text as src/i18n/template.ts leaves it. */
export function compile(template: string): Token[] {
  return inlineArguments(compileMessageOrThrow(template));
}

function inlineArguments(compiled: CompiledMessage): Token[] {
  const tokens: Token[] = [];
  for (const token of compiled) {
    const next = typeof token === 'string' ? token : inlineArgument(token);
    const last = tokens.at(-1);
    // Lingui finds a plural's # by its being a token of its own.
    const joins = typeof last === 'string' && typeof next === 'string' && last !== '#' && next !== '#';
    if (joins) tokens[tokens.length - 1] = last + next;
    else tokens.push(next);
  }
  return tokens;
}

function inlineArgument([name, type, format]: Exclude<CompiledMessage[number], string>): Token {
  if (!type) return `{${name}}`;
  const { offset, ...forms } = (format ?? {}) as Record<string, CompiledMessage>;
  if ((type !== 'plural' && type !== 'selectordinal') || offset)
    throw new Error(`{${name}, ${type}} is not supported: use plural or selectordinal, with no offset`);
  const inlined = Object.entries(forms).map(([form, tokens]) => [form, inlineArguments(tokens)]);
  return [name, type, Object.fromEntries(inlined)];
}

/** Entries that are missing or fuzzy are left out, and so are shown in English. */
export function pack(entries: Entry[]): Catalogue {
  const owners = new Map<string, string>();
  for (const { id, context } of entries) {
    const key = keyOf(id, context);
    if (owners.has(key)) throw new Error(`"${id}" and "${owners.get(key)}" have the same key: reword one`);
    owners.set(key, id);
  }
  const translated = entries.filter(isTranslated);
  const texts = translated.map(({ id, translation }) => {
    try {
      const tokens = compile(translation);
      return tokens.every((token) => typeof token === 'string') ? tokens.join('') : tokens;
    } catch (cause) {
      throw new Error(`The translation of "${id}" does not parse: ${(cause as Error).message}`);
    }
  });
  return [translated.map(({ id, context }) => keyOf(id, context)).join(''), ...texts];
}
