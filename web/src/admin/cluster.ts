// The nodes of a cluster, and which of them the panel is looking at. A lone server has none.

import { computed, signal } from '@preact/signals';
import type { Cluster, Node, Verdict } from '../pages/api.gen.ts';
import { repeat } from './poll.ts';
import { read } from './session.ts';

export const cluster = signal<Cluster | undefined>(undefined);

/** The id that the operator has picked. */
export const picked = signal('');

/** The picked node while it exists, and otherwise the first. */
export const shownNode = computed(() => {
  const nodes = cluster.value?.nodes ?? [];
  return nodes.find(({ id }) => id === picked.value) ?? nodes[0];
});
export const shownId = computed(() => shownNode.value?.id ?? '');

/** An admin path that is about one node. Without the name, the load balancer would pick another each time. */
export function onShownNode(path: string): string {
  return shownId.value ? `${path}${path.includes('?') ? '&' : '?'}node=${shownId.value}` : path;
}

export const nameOf = (node: Node): string => new URL(node.url).host;

export const levelOf = (node: Node): Verdict['level'] =>
  node.quiet ? 'stuck' : (node.health?.level ?? 'starting');

const WORST_FIRST = ['stuck', 'behind', 'strained', 'good', 'starting'] as const;

export const worstLevel = computed(() =>
  WORST_FIRST.find((level) => cluster.value?.nodes.some((node) => levelOf(node) === level)),
);

/** Keeps `cluster` fresh, and returns the way to stop. A lone server is asked once. */
export function followCluster(): () => void {
  const stop = repeat(async (wanted) => {
    // Errors are ignored here: the history is polled as often, and shows that the server does not answer.
    const fresh = await read<Cluster>('nodes').catch(() => undefined);
    if (!fresh || !wanted()) return;
    const nodes = fresh.nodes.toSorted((a, b) => a.url.localeCompare(b.url, 'en', { numeric: true }));
    if (nodes.length || fresh.directoryError) cluster.value = { ...fresh, nodes };
    else stop();
  }, 1000);
  return stop;
}
