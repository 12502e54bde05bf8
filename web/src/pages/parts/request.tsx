// What a control shows of the request that it makes: that it is under way, or why it failed.

import { useSignal } from '@preact/signals';

/** Runs one request at a time for a control, and keeps why the last one failed. */
export function useRequest() {
  const busy = useSignal(false);
  const problem = useSignal('');
  const run = async (request: () => Promise<void>) => {
    if (busy.value) return;
    busy.value = true;
    problem.value = '';
    await request().catch((error: Error) => {
      problem.value = error.message;
    });
    busy.value = false;
  };
  return { busy, problem, run };
}

export function Problem({ text }: { text: string }) {
  if (!text) return null;
  return (
    <p class="error" role="alert">
      {text}
    </p>
  );
}
