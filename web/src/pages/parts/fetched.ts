// Hooks that fetch a route of the API for a component.

import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { api } from '../api.ts';
import type { Trouble } from '../problem.ts';

export type Loading<T> = { is: 'loading' } | { is: 'failed'; why: Trouble } | { is: 'here'; reply: T };

/** Loads an API path, and again whenever the path changes. A response for an earlier path is dropped. */
export function useFetched<T>(path: string) {
  const state = useSignal<Loading<T>>({ is: 'loading' });
  const attempt = useSignal(0);
  useEffect(() => {
    let wanted = true;
    const show = (next: Loading<T>) => {
      if (wanted) state.value = next;
    };
    show({ is: 'loading' });
    api<T>(path).then(
      (reply) => show({ is: 'here', reply }),
      (error: Error) => show({ is: 'failed', why: error }),
    );
    return () => {
      wanted = false;
    };
  }, [path, attempt.value]);
  return { state, retry: () => attempt.value++ };
}

/** For what a page is whole without: null until it has come, and if it fails. A new `revision` fetches it again. */
export function useOptional<T>(path: string, revision?: number): T | null {
  const found = useSignal<T | null>(null);
  useEffect(() => {
    api<T>(path).then(
      (reply) => {
        found.value = reply;
      },
      () => {},
    );
  }, [path, revision]);
  return found.value;
}
