import { useState } from 'preact/hooks';
import { usePoll } from '../poll.ts';

interface Page<T> {
  items: T[];
  more: boolean;
  /** How many newer ones the database has yet to take. */
  waiting?: number;
}

/** A list that comes newest first, a page at a time. `path` ends where a parameter may follow. */
export function usePages<T extends { id: number }>(path: string) {
  // The id that each page after the first begins below.
  const [starts, setStarts] = useState<number[]>([]);
  const polled = usePoll<Page<T>>(`${path}before=${starts.at(-1) ?? ''}`, 3000);
  const oldest = polled.data?.more && polled.data.items.at(-1);
  const pager = (starts.length > 0 || oldest) && (
    <div class="row pager">
      <button
        type="button"
        class="button small"
        disabled={!starts.length}
        onClick={() => setStarts(starts.slice(0, -1))}
      >
        Newer
      </button>
      <button
        type="button"
        class="button small"
        disabled={!oldest}
        onClick={() => oldest && setStarts([...starts, oldest.id])}
      >
        Older
      </button>
    </div>
  );
  return { polled, pager };
}
