// What a message and its translations are held to.

import { isDeepStrictEqual } from 'node:util';
import { type Choice, parseTemplate, type Token } from '../../src/i18n/template.ts';
import { compile, type Entry } from './catalogue.ts';

/** Counts that the game can show. A form that only millions or fractions take is allowed, but not asked for. */
const COUNTS = Array.from({ length: 200 }, (_, count) => count);

function choicesIn(tokens: Token[]): Choice[] {
  return tokens.flatMap((token) =>
    typeof token === 'string' ? [] : [token, ...Object.values(token[2]).flatMap(choicesIn)],
  );
}

/** Each text that the tokens can give, with a plural's # written as its argument. */
function renderings(tokens: Token[], count?: string): string[] {
  return tokens.reduce<string[]>(
    (starts, token) => {
      const ends =
        typeof token === 'string'
          ? [token === '#' && count ? `{${count}}` : token]
          : Object.values(token[2]).flatMap((form) => renderings(form, token[0]));
      return starts.flatMap((start) => ends.map((end) => start + end));
    },
    [''],
  );
}

function listOf(tokens: Token[], pattern: RegExp): string {
  return (
    [...new Set(renderings(tokens).flatMap((text) => text.match(pattern) ?? []))].sort().join(' ') || 'none'
  );
}

const argumentsOf = (tokens: Token[]) => listOf(tokens, /\{\w+\}/g);
const tagsOf = (tokens: Token[]) => listOf(tokens, /<\/?\w+>/g);

/** Whether each tag that is closed anywhere is closed in order. Others are text, such as a command's <name>. */
function isNested(text: string, tags: string): boolean {
  const open: string[] = [];
  for (const [, closing, tag = ''] of text.matchAll(/<(\/?)(\w+)>/g)) {
    if (!tags.includes(`</${tag}>`)) continue;
    if (!closing) open.push(tag);
    else if (open.pop() !== tag) return false;
  }
  return !open.length;
}

function pluralFaults([name, kind, forms]: Choice, tag: string): string[] {
  const rules = new Intl.PluralRules(tag, { type: kind === 'plural' ? 'cardinal' : 'ordinal' });
  const known: string[] = rules.resolvedOptions().pluralCategories;
  const countsOf = (form: string) => COUNTS.filter((count) => !forms[count] && rules.select(count) === form);
  const showsCount = (form: string) =>
    renderings(forms[form] ?? [], name).some((text) => text.includes(`{${name}}`));
  return [...new Set([...known, ...Object.keys(forms)])].flatMap((form) => {
    const counts = countsOf(form);
    if (!known.includes(form))
      return /^\d+$/.test(form) ? [] : [`{${name}} has the form "${form}", which ${tag} lacks`];
    if (!forms[form]) return counts.length || form === 'other' ? [`{${name}} lacks the form "${form}"`] : [];
    if (counts.length > 1 && showsCount('other') && !showsCount(form))
      return [`the form "${form}" of {${name}} needs #, as it serves both ${counts[0]} and ${counts[1]}`];
    return [];
  });
}

/** `more` judges the tokens of a template that parses. */
function templateFaults(template: string, tag: string, more: (tokens: Token[]) => string[]): string[] {
  let tokens: Token[];
  try {
    tokens = compile(template);
  } catch (error) {
    return [`does not parse: ${(error as Error).message.split('\n')[0]}`];
  }
  const tags = tagsOf(tokens);
  return [
    ...more(tokens),
    ...choicesIn(tokens).flatMap((choice) => pluralFaults(choice, tag)),
    ...(renderings(tokens).every((text) => isNested(text, tags)) ? [] : ['its tags are not closed in order']),
  ];
}

/** The page's small parser must read a source just as Lingui's does. */
export function sourceFaults(id: string): string[] {
  return templateFaults(id, 'en', (tokens) =>
    isDeepStrictEqual(renderings(tokens), renderings(parseTemplate(id)))
      ? []
      : ["English may not use ICU's quoting: write no ' before a brace, a # or another '"],
  ).map((problem) => `"${id}": ${problem}`);
}

export function translationFaults({ id, translation, fuzzy }: Entry, tag: string): string[] {
  if (!translation.trim()) return [`"${id}": missing`];
  const source = parseTemplate(id);
  return templateFaults(translation, tag, (tokens) => [
    ...(translation.includes("'{") ? ["ICU reads '{ as a quotation: write ’ for the apostrophe"] : []),
    ...(fuzzy ? ['fuzzy'] : []),
    ...Object.entries({ arguments: argumentsOf, tags: tagsOf })
      .filter(([, list]) => list(tokens) !== list(source))
      .map(([what, list]) => `its ${what} are ${list(tokens)}, and the source's are ${list(source)}`),
  ]).map((problem) => `"${id}": ${problem}`);
}
