import { api } from '../api.ts';
import { enter, leave, visit } from '../room/entry.ts';

/** Each try has a room of its own. The last one is left only once there is a new one, so a refusal loses nothing. */
export async function tryDaily(): Promise<void> {
  const from = visit.peek();
  const { code } = await api<{ code: string }>('daily', 'POST');
  if (visit.peek() !== from) return;
  if (from) leave();
  enter({ code });
}
