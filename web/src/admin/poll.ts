import { useEffect, useState } from 'preact/hooks';
import { changes, read } from './session.ts';

/**
 * Calls `step` now, and again `everyMs` after each call has ended, so a slow server is never asked twice at
 * once. A hidden tab asks nothing. `step` is given a way to tell whether its answer is still wanted.
 */
export function repeat(step: (wanted: () => boolean) => Promise<void>, everyMs: number): () => void {
  const stopped = new AbortController();
  const wanted = () => !stopped.signal.aborted;
  const turn = async () => {
    if (!wanted()) return;
    if (document.hidden) {
      document.addEventListener('visibilitychange', turn, { once: true, signal: stopped.signal });
      return;
    }
    await step(wanted);
    setTimeout(turn, everyMs);
  };
  turn();
  return () => stopped.abort();
}

/** Neither field is set while loading. After a failure, `data` is still the last that came. */
export interface Polled<T> {
  data?: T;
  error?: Error;
}

/** Keeps an admin route's answer fresh. */
export function usePoll<T>(path: string, everyMs: number): Polled<T> {
  const [last, setLast] = useState<Polled<T> & { path: string }>({ path });
  useEffect(
    () =>
      repeat(async (wanted) => {
        const answer = await read<T>(path).then(
          (data) => ({ data, error: undefined }),
          (error: Error) => ({ error }),
        );
        if (wanted()) setLast((was) => ({ ...(was.path === path && was), ...answer, path }));
      }, everyMs),
    [path, everyMs, changes.value],
  );
  return last.path === path ? last : {};
}
