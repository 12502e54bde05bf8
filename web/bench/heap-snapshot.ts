// What a page's script heap consists of, from one of V8's heap snapshots.

import type { CDPSession } from '@playwright/test';

interface Snapshot {
  snapshot: { meta: { node_fields: string[]; node_types: [string[]] } };
  nodes: number[];
  strings: string[];
}

/** In bytes. */
export interface Heap {
  /** Bytecode, machine code, and what the compilers keep beside them. */
  code: number;
  /** All else on the script heap: objects, arrays, strings, closures and their shapes. */
  data: number;
  /** By V8's type of node and the constructor's name. The browser's own objects, of type `native`, are here too. */
  kinds: Map<string, number>;
}

export async function readHeap(cdp: CDPSession): Promise<Heap> {
  const chunks: string[] = [];
  const collect = ({ chunk }: { chunk: string }) => chunks.push(chunk);
  cdp.on('HeapProfiler.addHeapSnapshotChunk', collect);
  await cdp.send('HeapProfiler.takeHeapSnapshot');
  cdp.off('HeapProfiler.addHeapSnapshotChunk', collect);

  const { snapshot, nodes, strings }: Snapshot = JSON.parse(chunks.join(''));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const heap: Heap = { code: 0, data: 0, kinds: new Map() };
  for (let at = 0; at < nodes.length; at += fields.length) {
    const field = (name: string) => nodes[at + fields.indexOf(name)] ?? 0;
    const [type = '', size] = [types[0][field('type')], field('self_size')];
    if (type === 'code') heap.code += size;
    else if (type !== 'native') heap.data += size;
    const kind = /string|code/.test(type) ? type : `${type} ${strings[field('name')]?.slice(0, 50)}`;
    heap.kinds.set(kind, (heap.kinds.get(kind) ?? 0) + size);
  }
  return heap;
}

/** The kinds that grew most, with their growth in bytes. */
export function growth(before: Heap, after: Heap, most: number): [string, number][] {
  return [...after.kinds]
    .map(([kind, size]): [string, number] => [kind, size - (before.kinds.get(kind) ?? 0)])
    .sort((a, b) => b[1] - a[1])
    .slice(0, most);
}
