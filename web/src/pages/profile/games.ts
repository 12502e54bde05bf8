import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Game } from '../api.gen.ts';
import { api } from '../api.ts';

/** The server's modes, if any are `needed`. If it does not answer, there are none. */
export function useGames(needed: boolean): Game[] {
  const games = useSignal<Game[]>([]);
  useEffect(() => {
    if (!needed) return;
    api<Game[]>('games')
      .catch(() => [])
      .then((list) => {
        games.value = list;
      });
  }, [needed]);
  return games.value;
}
