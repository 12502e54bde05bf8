// Finds CSS that would not follow a right-to-left language, and words in CSS, which no catalogue reaches.

import { type Declaration, list, type Node, parse } from 'postcss';
import type { Fault } from './untranslated.ts';

const SIDE = /(?<![\w])(left|right)\b/;
const FOUR_SIDES = /^(margin|padding|inset|border-(width|style|color)|scroll-(margin|padding))$/;
const EXCUSE = /^not mirrored: \S/;

function isPhysical({ prop, value }: Declaration): boolean {
  if (prop.startsWith('--')) return false;
  // A notch is where it is in any language.
  const plain = value.replace(/(--edge|safe-area-inset)-(left|right)/g, '$1');
  const [first, second = first, third = first, fourth = second] = list.space(plain.split(' / ')[0] ?? '');
  if (prop === 'border-radius') return first !== second || third !== fourth;
  return SIDE.test(prop) || SIDE.test(plain) || (FOUR_SIDES.test(prop) && second !== fourth);
}

function isExcused(node: Node | undefined): boolean {
  if (!node?.parent) return false;
  const before = node.prev();
  return (before?.type === 'comment' && EXCUSE.test(before.text)) || isExcused(node.parent as Node);
}

/** A comment that begins with "not mirrored:" excuses the declaration, rule or at-rule after it. */
export function directionFaults(css: string): Fault[] {
  const faults: Fault[] = [];
  parse(css).walkDecls((declaration) => {
    const report = (problem: string) =>
      faults.push({ line: declaration.source?.start?.line ?? 0, problem: `${declaration}: ${problem}` });
    if (isPhysical(declaration) && !isExcused(declaration))
      report('use a logical property, or say why not in a comment "not mirrored: ..."');
    if (declaration.prop === 'content' && /^"[^"\\]*\p{L}{2}/u.test(declaration.value))
      report('not translated');
  });
  return faults;
}
