// A sentence with elements inside. Its tags only name elements that the code supplies: no HTML is parsed.

import { type ComponentChildren, h, isValidElement, type VNode } from 'preact';
import { type ArgumentsOf, type Literal, type Message, showValue, translate, type Value } from './message.ts';

/** Tags that are the HTML element of that name, unless `tags` says otherwise. */
const PLAIN_TAGS = ['b', 'bdi', 'code', 'kbd', 'small'] as const;

type Wrap = (children: ComponentChildren) => ComponentChildren;
// biome-ignore lint/suspicious/noExplicitAny: an element with any props
type Part = Value | VNode<any>;

type TagsOf<Id> = Id extends `${string}</${infer Tag}>${infer After}` ? Tag | TagsOf<After> : never;
type Prop<Name extends string, Keys extends string, Item> = [Keys] extends [never]
  ? unknown
  : Record<Name, Record<Keys, Item>>;

interface Props {
  id?: string;
  message?: Message<string>;
  values?: Record<string, Part>;
  tags?: Record<string, Wrap>;
}

/** `<Trans id="{name} holds <kbd>{key}</kbd>" values={{ name: <Who who={who} />, key }} />` */
export function Trans<Id extends string>(
  props: { id: Literal<Id> } & Prop<'values', ArgumentsOf<Id>, Part> &
    Prop<'tags', Exclude<TagsOf<Id>, (typeof PLAIN_TAGS)[number]>, Wrap>,
): VNode;
export function Trans<Needs extends string = never>(
  props: { message: Message<Needs>; tags?: Props['tags'] } & Prop<'values', NoInfer<Needs>, Part>,
): VNode;
export function Trans({ id = '', message = { id }, values: given, tags }: Props): VNode {
  const values = { ...message.values, ...given };
  const wrappers = new Map<string, Wrap>([
    ...PLAIN_TAGS.map((tag): [string, Wrap] => [tag, (children) => h(tag, null, children)]),
    ...Object.entries(tags ?? {}),
  ]);

  function build(text: string): ComponentChildren[] {
    const found = /\{(\w+)\}|<(\w+)>(.*?)<\/\2>/s.exec(text);
    if (!found) return [text];
    const [whole, name = '', tag = '', inside = ''] = found;
    let part: ComponentChildren = whole;
    if (tag) part = wrappers.get(tag)?.(build(inside)) ?? build(inside);
    else if (Object.hasOwn(values, name)) part = showPart(values[name] as Part);
    return [text.slice(0, found.index), part, ...build(text.slice(found.index + whole.length))];
  }

  return <>{build(translate(message, values))}</>;
}

function showPart(part: Part): ComponentChildren {
  return isValidElement(part) ? part : showValue(part as Value);
}
