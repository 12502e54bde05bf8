// What the server keeps of a player, as docs/http-api.md describes it, and how the pages load it.

import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { api } from '../api.ts';

export interface Profile {
  name: string;
  look: number;
  level: number;
  levelXp: number;
  levelCost: number;
  rounds: number;
  wins: number;
  bestScore: number;
  banked: number;
  stolen: number;
  moths: number;
  recoverable: boolean;
  /** 0 while nothing is stored. */
  expiresAt: number;
  looks: { level: number; unlocked: boolean }[];
  history: Result[];
}

export interface Result {
  round: string;
  playedAt: number;
  mode: string;
  finished: boolean;
  ranked: boolean;
  won: boolean;
  place: number;
  sides: number;
  score: number;
  stolen: number;
  xp: number;
}

export interface Board {
  endsAt?: number;
  entries: Entry[];
  you: Entry | null;
}

export interface Entry {
  /** 0 when it is too far down to be counted. */
  rank: number;
  name: string;
  level: number;
  look: number;
  score: number;
  rounds: number;
}

export type Loading<T> = { is: 'loading' } | { is: 'failed'; why: string } | { is: 'here'; reply: T };

/** Loads an API path, and again whenever the path changes. A response for an earlier path is dropped. */
export function useRecord<T>(path: string) {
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
      (error: Error) => show({ is: 'failed', why: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [path, attempt.value]);
  return { state, retry: () => attempt.value++ };
}
