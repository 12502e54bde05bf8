// What a control shows of the request that it makes: that it is under way, or why it failed.

import { useSignal } from '@preact/signals';
import { problemText, type Trouble } from '../problem.ts';

/** Runs one request at a time for a control, and keeps why the last one failed. */
export function useRequest() {
  const busy = useSignal(false);
  const problem = useSignal<Trouble>('');
  const run = async (request: () => Promise<void>) => {
    if (busy.value) return;
    busy.value = true;
    problem.value = '';
    await request().catch((error: Error) => {
      problem.value = error;
    });
    busy.value = false;
  };
  return { busy, problem, run };
}

export function Problem({ text }: { text: Trouble }) {
  if (!text) return null;
  return (
    <p class="error" role="alert">
      {problemText(text)}
    </p>
  );
}
