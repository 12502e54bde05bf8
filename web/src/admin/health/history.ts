// The server's samples. It keeps them, so a reload loses nothing; this asks each second for what is new.

import { batch, signal } from '@preact/signals';
import type { History, Sample } from '../../pages/api.gen.ts';
import { stored } from '../../storage/stored.ts';
import { onShownNode } from '../cluster.ts';
import { repeat } from '../poll.ts';
import { read } from '../session.ts';

/** The names of the numbers that every sample has. */
export type Figure = { [K in keyof Sample]-?: Sample[K] extends number ? K : never }[keyof Sample];

export const RANGES: [seconds: number, label: string][] = [
  [60, '1 min'],
  [300, '5 min'],
  [900, '15 min'],
  [3600, '1 hour'],
];

export const range = stored<number>('admin-range', 300, (value) =>
  RANGES.some(([seconds]) => seconds === value),
);
export const history = signal<History | undefined>(undefined);
export const historyError = signal<Error | undefined>(undefined);

/** The time of the sample that is being pointed at, on every chart at once. null is the newest. */
export const pointed = signal<number | null>(null);

const POLL_MS = 1000;
/** A frozen server accepts a request and says nothing. With the wait between requests, that shows within 2 s. */
const SILENCE_MS = 1000;

/** Fetches the chosen range, and then follows it. It returns the way to stop. */
export function followHistory(): () => void {
  const last = range.peek();
  let held: History | undefined;
  return repeat(async (wanted) => {
    // The first answer has up to an hour of samples, and may take long on a slow link.
    const silence = setTimeout(
      () => {
        if (wanted()) historyError.value ??= new Error('The server does not answer.');
      },
      held ? SILENCE_MS : 2 * SILENCE_MS,
    );
    try {
      const fresh = await read<History>(
        onShownNode(`history?last=${last}&after=${held?.samples.at(-1)?.at ?? 0}`),
      );
      const earlier = held?.startedAt === fresh.startedAt ? held.samples : [];
      held = { ...fresh, samples: [...earlier, ...fresh.samples].slice(-last) };
      if (!wanted()) return;
      batch(() => {
        history.value = held;
        historyError.value = undefined;
      });
    } catch (error) {
      if (wanted()) historyError.value = error as Error;
    } finally {
      clearTimeout(silence);
    }
  }, POLL_MS);
}

/** The sample that ends nearest to a time, or the newest. */
export function sampleAt(samples: readonly Sample[], at: number | null): Sample | undefined {
  return at === null ? samples.at(-1) : (samples.find((sample) => sample.at >= at - 500) ?? samples.at(-1));
}
