import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';

/** Calls `run` once `watched` has stayed the same for that long, unless the component has gone. */
export function useTimeout(ms: number, watched: unknown, run: () => void): void {
  useEffect(() => {
    const timer = setTimeout(run, ms);
    return () => clearTimeout(timer);
  }, [watched]);
}

/** True for that long after the component has appeared. */
export function useIsNew(ms: number): boolean {
  const isNew = useSignal(true);
  useTimeout(ms, null, () => {
    isNew.value = false;
  });
  return isNew.value;
}
