import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Game } from '../api.gen.ts';
import { api } from '../api.ts';

const games = signal<readonly Game[]>([]);

/** The server's modes, which are fetched if any are `needed`. Until it answers, they are the last that it gave. */
export function useGames(needed = true): readonly Game[] {
  useEffect(() => {
    if (!needed) return;
    api<Game[]>('games').then(
      (list) => {
        games.value = list;
      },
      () => {},
    );
  }, [needed]);
  return games.value;
}
