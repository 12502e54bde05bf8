import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';

/** Calls `run` once `watched` has stayed the same for that long, unless the component has gone. */
export function useTimeout(ms: number, watched: unknown, run: () => void): void {
  useEffect(() => {
    const timer = setTimeout(run, ms);
    return () => clearTimeout(timer);
  }, [watched]);
}

/** Calls `run` every so often, for as long as the component is shown. It keeps the first `run` that it is given. */
export function useInterval(ms: number, run: () => void): void {
  useEffect(() => {
    const timer = setInterval(run, ms);
    return () => clearInterval(timer);
  }, []);
}

/** True for that long after the component has appeared. */
export function useIsNew(ms: number): boolean {
  const isNew = useSignal(true);
  useTimeout(ms, null, () => {
    isNew.value = false;
  });
  return isNew.value;
}
