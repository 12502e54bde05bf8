// Text for players. A message's id is its English, in ICU's message format, as in the server's text.Msg.
// docs/translating.md has examples. Nothing here touches the DOM.

import { type Messages, setupI18n } from '@lingui/core';
import { current, disguised } from './current.ts';
import { formatNumber } from './format.ts';
import { keyOf } from './key.ts';
import { parseTemplate, type Token } from './template.ts';

/** A string is shown as it is, a number is formatted, and a message is translated. */
export type Value = string | number | Message;

/** Text that is translated when it is shown. `Needs` names the arguments that it still lacks. */
export interface Message<Needs extends string = never> {
  readonly id: string;
  readonly context?: string;
  readonly values?: Readonly<Record<string, Value>>;
  /** Never set: it only carries the type. */
  readonly needs?: Needs;
}

type Form = 'one' | 'two' | 'few' | 'other' | `=${number}`;
type NameAtStart<Text> = Text extends `${infer Inside}}${string}`
  ? Inside extends `${infer Name},${string}`
    ? Name
    : Inside
  : never;

/** The names of a template's arguments. */
export type ArgumentsOf<Id> = Id extends `${infer Before}{${infer After}`
  ? (Before extends `${string}${'}' | ','} ${Form} ` ? never : NameAtStart<After>) | ArgumentsOf<After>
  : never;

/** Refuses a string that is known only at run time, since no catalogue would have it. */
export type Literal<Id extends string> = string extends Id ? never : Id;

type Values<Names extends string> = [Names] extends [never] ? [] : [values: Record<Names, Value>];

/** Marks text for a table or for state, where it must outlast a change of language. `t` shows it. */
export function msg<Id extends string>(id: Literal<Id>): Message<ArgumentsOf<Id>>;
export function msg<Id extends string>(id: Literal<Id>, values: Record<ArgumentsOf<Id>, Value>): Message;
// The annotation lets the build drop a table of messages that a page does not use.
/* @__NO_SIDE_EFFECTS__ */
export function msg(id: string, values?: Message['values']): Message<string> {
  return { id, values };
}

/** `msg` for English that has several meanings. Each context is translated apart. */
/* @__NO_SIDE_EFFECTS__ */
export function msgIn<Id extends string>(context: string, id: Literal<Id>): Message<ArgumentsOf<Id>> {
  return { id, context };
}

/** The text in the current language, or in English if its catalogue lacks it. */
export function t<Id extends string>(id: Literal<Id>, ...values: Values<ArgumentsOf<Id>>): string;
export function t<Needs extends string = never>(
  message: Message<Needs>,
  ...values: Values<NoInfer<Needs>>
): string;
export function t(source: string | Message<string>, given?: Message['values']): string {
  const message = typeof source === 'string' ? { id: source } : source;
  const values = { ...message.values, ...given };
  return fill(translate(message, values), values);
}

/** Fills in a template that is already in the current language, such as a script's own translation. */
export function formatTemplate(template: string, values: Record<string, Value> = {}): string {
  return fill(disguised(chooseForms(parseTemplate(template), values, current.value.locale)), values);
}

/** The translation with its plural forms chosen, and with each {name} and <tag> still in it. */
export function translate({ id, context }: Message<string>, values: Record<string, unknown>): string {
  const { translations, locale, language } = current.value;
  const translation = translations.size ? translations.get(keyOf(id, context)) : undefined;
  if (typeof translation === 'string') return translation;
  if (translation) return chooseForms(translation, values, locale);
  // English that stands in for a translation keeps its own plural rules.
  return disguised(chooseForms(parseTemplate(id), values, language.tag.startsWith('en') ? locale : 'en'));
}

function chooseForms(tokens: Token[], values: Record<string, unknown>, locale: string): string {
  if (tokens.every((token) => typeof token === 'string')) return tokens.join('');
  const numbers = Object.entries(values).filter(([, value]) => typeof value === 'number');
  const lingui = setupI18n({ locale, messages: { [locale]: { tokens } as Messages } });
  return lingui._('tokens', Object.fromEntries(numbers));
}

function fill(text: string, values: Record<string, Value>): string {
  return text.replace(/\{(\w+)\}/g, (placeholder, name: string) =>
    Object.hasOwn(values, name) ? showValue(values[name] as Value) : placeholder,
  );
}

export function showValue(value: Value): string {
  if (typeof value === 'number') return formatNumber(value);
  return typeof value === 'string' ? isolate(value) : t(value);
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** What `<bdi>` does, for a name or a code in a plain string: it cannot reorder its neighbours. */
export function isolate(text: string): string {
  return current.value.language.dir || RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}
