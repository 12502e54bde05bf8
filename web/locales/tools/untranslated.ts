// Finds text in TypeScript that would reach a player without passing through a catalogue.

import { type Node, type TraversalAncestors, traverse } from '@babel/types';
import { sourceFaults } from './entry-rules.ts';
import { findMessages, lineOf, literalText, messageParts, parseSource } from './source.ts';

export interface Fault {
  line: number;
  problem: string;
}

/** Attributes and properties whose value is read by people. */
const SHOWN =
  /^(aria-(label|description|placeholder|roledescription|valuetext)|title|placeholder|alt|label|text)$/;
/** A capitalised word, or two words and a sentence's punctuation, or three words: not a class, a key or a selector. */
const PROSE =
  /^[^\w.#[]*[A-Z][a-z']+($|[ ,.!?:…])|[a-z]{2} [a-z]+[.,!?…]( |$)|(^| )([a-z']{2,} ){2}[a-z]{2,}( |$)/;
const WORD = /\p{L}{2}/u;
const NEVER_TRANSLATED = /Glimwick/g;
/** Attributes and properties, and then functions, whose strings are for the machine. */
const MACHINE_VALUES = /^(class|className|type|key|code|d|style)$/;
const MACHINE_CALLS =
  /^(Error|TypeError|RangeError|error|warn|has|includes|startsWith|querySelector(All)?|closest|matches|matchMedia)$/;

function nameOf(node: Node): string {
  if (node.type === 'MemberExpression') return nameOf(node.property);
  return 'name' in node && typeof node.name === 'string' ? node.name : (literalText(node) ?? '');
}

function textOf(node: Node): string | undefined {
  if (node.type === 'JSXText' || node.type === 'StringLiteral') return node.value;
  return node.type === 'TemplateLiteral' ? node.quasis.map(({ value }) => value.cooked).join('0') : undefined;
}

/** Whether a child's value may become its parent's. */
function passesOn({ node, key }: TraversalAncestors[number]): boolean {
  if (node.type === 'ConditionalExpression') return key !== 'test';
  if (node.type === 'BinaryExpression') return node.operator === '+';
  return ['LogicalExpression', 'TemplateLiteral', 'JSXExpressionContainer', 'ArrayExpression'].includes(
    node.type,
  );
}

/** Who reads a string, as far as the place where it stands can tell. */
function readerOf(ancestors: TraversalAncestors): 'people' | 'machine' | 'unknown' {
  const place = ancestors.findLast((ancestor) => !passesOn(ancestor));
  const byName = (name: string) =>
    SHOWN.test(name) ? 'people' : MACHINE_VALUES.test(name) ? 'machine' : 'unknown';
  switch (place?.node.type) {
    case 'JSXElement':
    case 'JSXFragment':
      return 'people';
    case 'JSXAttribute':
      return byName(nameOf(place.node.name));
    case 'ObjectProperty':
      return place.key === 'key' ? 'machine' : byName(nameOf(place.node.key));
    case 'AssignmentExpression':
      return byName(nameOf(place.node.left));
    case 'CallExpression':
    case 'NewExpression':
      return MACHINE_CALLS.test(nameOf(place.node.callee)) ? 'machine' : 'unknown';
    case 'BinaryExpression':
    case 'ConditionalExpression':
    case 'MemberExpression':
    case 'SwitchCase':
    case 'TSLiteralType':
    case 'ImportDeclaration':
      return 'machine';
    default:
      return 'unknown';
  }
}

/** Whether code runs later than the loading of its module. */
const isDeferred = (ancestors: TraversalAncestors) =>
  ancestors.some(({ node }) => /Function|Method|ClassProperty/.test(node.type));

/** A comment that begins with "untranslated:" excuses its line and the statement, property or element after it. */
export function untranslatedFaults(filename: string, code: string): Fault[] {
  const file = parseSource(filename, code);
  const excuses = (file.comments ?? []).filter(({ value }) => /^\s*untranslated: \S/.test(value));
  const excusedLines = new Set(excuses.flatMap(({ loc }) => (loc ? [loc.end.line, loc.end.line + 1] : [])));
  const inMessages = new Set<Node | null | undefined>();
  const faults: Fault[] = findMessages(file).flatMap(({ id, line }) =>
    sourceFaults(id).map((problem) => ({ line, problem })),
  );

  traverse(file, (node, ancestors) => {
    const around = [...ancestors.slice(2).map((ancestor) => ancestor.node), node];
    if (around.some((it) => inMessages.has(it) || excusedLines.has(lineOf(it)))) return;
    const report = (problem: string) => faults.push({ line: lineOf(node), problem });

    const parts = messageParts(node);
    if (literalText(parts?.id) !== undefined) inMessages.add(parts?.id).add(parts?.context);
    else if (parts?.id && /^(Conditional|Binary)Expression|TemplateLiteral/.test(parts.id.type)) {
      // A choice between two marked messages is fine, and one between two strings is not.
      traverse(parts.id, (inner, above) => {
        if (textOf(inner) && above.every(passesOn))
          report('a message must be one string, written out in the call');
      });
    }
    if (node.type === 'CallExpression' && nameOf(node.callee) === 't' && !isDeferred(ancestors))
      report('t runs here before the language is known: keep a msg, and call t where it is shown');
    if (node.type === 'CallExpression' && /^toLocale(Date|Time)?String$/.test(nameOf(node.callee)))
      report("this follows the browser's language rather than the game's: use formatNumber or formatDate");

    const text = textOf(node)?.replace(NEVER_TRANSLATED, '').trim();
    if (!text) return;
    const reader = readerOf(ancestors);
    if (reader === 'people' ? WORD.test(text) : reader === 'unknown' && PROSE.test(text))
      report(`not translated: "${text.replace(/\s+/g, ' ').slice(0, 60)}"`);
  });
  return faults;
}
