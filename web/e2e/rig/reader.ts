// What a reader of one language should see, taken from its PO file and from the house rules' own tables.

import { readFileSync } from 'node:fs';
import { ROOT, readEntries } from '../../locales/tools/catalogue.ts';

type Values = Record<string, string>;

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

export class Reader {
  readonly #tag: string;
  readonly #catalogue: Map<string, string>;

  constructor(tag: string) {
    this.#tag = tag;
    const entries = readEntries(tag).filter(({ context }) => !context);
    this.#catalogue = new Map(entries.map(({ id, translation }) => [id, translation]));
  }

  /** The translation of a message that has no arguments. */
  text(id: string): string {
    const translation = this.#catalogue.get(id);
    if (!translation) throw new Error(`${this.#tag}.po does not translate "${id}"`);
    return translation;
  }

  /** Matches the translation of a message that has no plurals. */
  sentence(id: string, values: Values = {}): RegExp {
    return pattern(this.text(id), values);
  }

  /** The same for a built-in house rule. `key` is as the script's table has it: a quoted string, or a constant. */
  ruleSentence(rule: string, key: string, values: Values = {}): RegExp {
    const script = readFileSync(`${ROOT}server/internal/service/script/builtin/${rule}.lua`, 'utf8');
    const table = script.split('game.translate(').find((part) => part.startsWith(`"${this.#tag}"`));
    const translation = table?.match(`\\[${escaped(key)}\\] = "(.*)",`)?.[1];
    if (!translation) throw new Error(`${rule}.lua does not translate ${key} into ${this.#tag}`);
    return pattern(translation, values);
  }
}

/** An argument may be isolated, and one that `values` lacks may be anything. */
function pattern(template: string, values: Values): RegExp {
  const parts = template.split(/\{(\w+)\}/).map((part, index) => {
    if (index % 2 === 0) return escaped(part).replace(/\s/g, '\\s');
    const value = values[part];
    return value === undefined ? '.+' : `\u2068?${escaped(value)}\u2069?`;
  });
  return new RegExp(parts.join(''));
}
