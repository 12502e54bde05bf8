import { type Signal, useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { CODE_LENGTH } from '../../../../shared/protocol/protocol.ts';
import { api } from '../api.ts';

const ASK_AGAIN_MS = 10_000;

/** `unknown` is for a server that does not answer, or will not say. */
type Existence = 'asking' | 'yes' | 'no' | 'unknown';

/** Whether a room has the code. It asks again for as long as one may, since rooms close. It also sets `reserved`. */
export function useRoomExists(code: string, reserved?: Signal<boolean>): Existence {
  const existence = useSignal<Existence>(code.length === CODE_LENGTH ? 'asking' : 'no');
  useEffect(() => {
    const ask = async () => {
      if (existence.value === 'no') return;
      const answer = await api<{ exists: boolean; reserved?: boolean }>(`rooms/${code}`).catch(() => null);
      if (answer?.reserved && reserved) reserved.value = true;
      if (answer) existence.value = answer.exists ? 'yes' : 'no';
      else if (existence.value === 'asking') existence.value = 'unknown';
    };
    ask();
    const timer = setInterval(() => document.hidden || ask(), ASK_AGAIN_MS);
    return () => clearInterval(timer);
  }, []);
  return existence.value;
}
