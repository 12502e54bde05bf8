// What a player chooses about the picture. The settings dialog binds to these.

import { computed, signal } from '@preact/signals-core';
import { stored } from '../storage/stored.ts';

export const MOTIONS = ['system', 'full', 'reduced'] as const;
export const QUALITIES = ['auto', 'high', 'medium', 'low'] as const;

function choice<T>(key: string, choices: readonly [T, ...T[]]) {
  return stored<T>(key, choices[0], (value) => choices.includes(value as T));
}

export const motion = choice('motion', MOTIONS);
/** `auto` starts high and steps down when frames are slow. */
export const quality = choice('quality', QUALITIES);

const query = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
const systemReduces = signal(query?.matches ?? false);
query?.addEventListener('change', (event) => {
  systemReduces.value = event.matches;
});

/** True when nothing may shake or flash. */
export const reducedMotion = computed(() =>
  motion.value === 'system' ? systemReduces.value : motion.value === 'reduced',
);
