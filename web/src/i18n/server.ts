// Puts what the server says into the reader's language: see Languages in docs/protocol.md.
//
// Keep what the server sent, and call these when it is shown. Inside a component, a computed or an effect they
// run again when the language changes, and when a house rule's translations arrive.

import { type Signal, signal } from '@preact/signals-core';
import { type Part, PartKind } from '../../../shared/protocol/protocol.ts';
import { current, disguised } from './current.ts';
import { ENGLISH, PSEUDO } from './languages.ts';
import { formatTemplate, showValue, t, type Value } from './message.ts';

type Parts = readonly Part[] | undefined;

/** A Chat's or a Goodbye's text. What a person said has no parts, and comes back as it is. */
export function serverText({ text, parts }: { text: string; parts?: Parts }): string {
  return parts?.[0]?.kind === PartKind.Message ? String(readValue([...parts])) : text;
}

/** The JSON of a refused request. */
export function errorText({ error, parts }: { error: string; parts?: Parts }): string {
  return serverText({ text: error, parts });
}

type Titled = ({ title: string } | { settings: { title: string } }) & { titleParts?: Parts };

/** The title of a Roster, or of a room in the public list. */
export function titleText(room: Titled): string {
  return serverText({ text: 'settings' in room ? room.settings.title : room.title, parts: room.titleParts });
}

/** The name of a HouseRule or a Panel, or of the speaker of a Chat, where a person's name comes back as it is. */
export function ruleName({ name, script }: { name: string; script?: string }): string {
  return declared(name, script);
}

/** The description of a HouseRule or a Panel. */
export function ruleDescription({ description, script }: { description: string; script?: string }): string {
  return declared(description, script);
}

export function panelStatus({ status, statusParts }: { status: string; statusParts?: Parts }): string {
  return serverText({ text: status, parts: statusParts });
}

export function panelOwn({ own, ownParts }: { own: string; ownParts?: Parts }): string {
  return serverText({ text: own, parts: ownParts });
}

export function signLabel({ label, labelParts }: { label: string; labelParts?: Parts }): string {
  return serverText({ text: label, parts: labelParts });
}

function declared(english: string, script?: string): string {
  if (!script || !english) return english;
  return translationsOf(script).get(english) ?? disguised(english);
}

/** Takes one value, and all that belongs to it, off the front of the parts. */
function readValue(parts: Part[]): string | number {
  const { kind, text, number, script } = parts.shift() as Part;
  if (kind === PartKind.Number) return number;
  if (kind !== PartKind.Message && kind !== PartKind.List) return text;

  const members: [name: string, value: Value][] = [];
  while (members.length < number && parts[0]) members.push([parts[0].name, readMember(parts)]);
  if (kind === PartKind.List) {
    const items = members.map(([, item]) => showValue(item));
    const list = new Intl.ListFormat(current.value.locale, { style: 'narrow' }).format(items);
    // No line breaks before a slash, so commands that no space parts get a zero-width one.
    return list.replaceAll('、/', '、\u200b/');
  }
  const values = Object.fromEntries(members);
  if (!script) return t({ id: text, values });
  const translation = translationsOf(script).get(text);
  // No catalogue has this context, so a script's English is never taken for one of the game's own messages.
  return translation ? formatTemplate(translation, values) : t({ id: text, context: 'house rule', values });
}

/**
 * An isolate takes its direction from its first letter outside any inner isolate. A message that is all arguments,
 * such as "{command} {usage}", has none, so a right-to-left mark at its end gives it the language's.
 */
function readMember(parts: Part[]): string | number {
  const needsMark = parts[0]?.kind === PartKind.Message && current.value.language.dir;
  const value = readValue(parts);
  return needsMark ? `${value}\u200f` : value;
}

type Translations = ReadonlyMap<string, string>;

const NONE: Translations = new Map();
const RETRY_MS = 5000;

/** By the address that they came from. */
const fetched = new Map<string, Signal<Translations>>();

/** A house rule's translations into the current language. The first call asks for them, and has none yet. */
function translationsOf(script: string): Translations {
  const { language } = current.value;
  if (language === ENGLISH || language === PSEUDO) return NONE;
  const address = `api/rules/translations?${new URLSearchParams({ script, lang: language.tag })}`;
  let translations = fetched.get(address);
  if (!translations) {
    translations = signal(NONE);
    fetched.set(address, translations);
    void load(address, translations);
  }
  return translations.value;
}

async function load(address: string, into: Signal<Translations>): Promise<void> {
  const reply: Record<string, string> | undefined = await fetch(address)
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  if (reply) {
    into.value = new Map(Object.entries(reply));
    return;
  }
  // Whatever is still on the screen then runs again, and so asks again.
  setTimeout(() => {
    fetched.delete(address);
    into.value = new Map();
  }, RETRY_MS);
}
