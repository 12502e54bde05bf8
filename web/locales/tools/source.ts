// Finds the messages in a TypeScript file: the arguments of t, msg and msgIn, and the id of <Trans>.

import { parse } from '@babel/parser';
import { type File, type Node, traverseFast } from '@babel/types';

export interface Found {
  id: string;
  context?: string;
  comment?: string;
  line: number;
}

export const lineOf = (node: Node): number => node.loc?.start.line ?? 0;

export function parseSource(filename: string, code: string): File {
  const plugins = filename.endsWith('x') ? (['typescript', 'jsx'] as const) : (['typescript'] as const);
  return parse(code, { sourceType: 'module', plugins: [...plugins] });
}

/** The text of a string literal, or of a template literal with nothing to fill in. */
export function literalText(node: Node | null | undefined): string | undefined {
  if (node?.type === 'JSXExpressionContainer') return literalText(node.expression);
  if (node?.type === 'TemplateLiteral' && !node.expressions.length) return node.quasis[0]?.value.cooked;
  return node?.type === 'StringLiteral' ? node.value : undefined;
}

/** The nodes that hold a message's id and context, if `node` is a use of the API. */
export function messageParts(node: Node): { id?: Node | null; context?: Node } | undefined {
  if (node.type === 'CallExpression' && node.callee.type === 'Identifier') {
    const [first, second] = node.arguments;
    if (node.callee.name === 't' || node.callee.name === 'msg') return { id: first };
    if (node.callee.name === 'msgIn') return { id: second, context: first };
  }
  if (node.type === 'JSXOpeningElement' && node.name.type === 'JSXIdentifier' && node.name.name === 'Trans') {
    const id = node.attributes.find((it) => it.type === 'JSXAttribute' && it.name.name === 'id');
    return { id: id?.type === 'JSXAttribute' ? id.value : undefined };
  }
  return undefined;
}

/** A comment that begins with "translators:" belongs to the next message. */
export function findMessages(file: File): Found[] {
  const found: (Found & { start: number })[] = [];
  traverseFast(file, (node) => {
    const parts = messageParts(node);
    const id = literalText(parts?.id);
    if (id)
      found.push({
        id,
        context: literalText(parts?.context),
        line: lineOf(node),
        start: parts?.id?.start ?? 0,
      });
  });
  found.sort((a, b) => a.start - b.start);
  for (const { value, end = 0 } of file.comments ?? []) {
    const comment = /^\s*translators:(.*)/s.exec(value)?.[1];
    const next = found.find(({ start }) => start >= end);
    if (comment && next) next.comment = comment.replace(/\s+/g, ' ').trim();
  }
  return found.map(({ start, ...message }) => message);
}
