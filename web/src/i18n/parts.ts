import { type Part, PartKind } from '../../../shared/protocol/protocol.ts';
import type { Value } from './index.ts';

/** A message of the page's own as the server would send it, so that it can stand for the server's and follow the language. */
export function partsOf(value: Value, name = ''): Part[] {
  const part = { name, text: '', number: 0, script: '' };
  if (typeof value === 'number') return [{ ...part, kind: PartKind.Number, number: value }];
  if (typeof value === 'string') return [{ ...part, kind: PartKind.Text, text: value }];
  const values = Object.entries(value.values ?? {});
  return [
    { ...part, kind: PartKind.Message, text: value.id, number: values.length },
    ...values.flatMap(([key, each]) => partsOf(each, key)),
  ];
}
