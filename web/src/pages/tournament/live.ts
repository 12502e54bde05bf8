// A tournament as the server has it, kept up to date by long polling.

import { signal } from '@preact/signals';
import type { Tournament } from '../api.gen.ts';
import { api } from '../api.ts';
import type { Trouble } from '../problem.ts';

/** The pause between two look-ups. It bounds what a rush of check-ins costs the server. */
const PAUSE_MS = 500;
const RETRY_MS = 2000;

export class LiveTournament {
  readonly code: string;
  readonly latest = signal<Tournament | null>(null);
  /** Why the last look-up failed. What is in `latest` may then be old. */
  readonly problem = signal<Trouble>('');
  /** How far the server's clock is ahead of this one, in milliseconds. */
  clockAhead = 0;
  #stopped = false;

  constructor(code: string) {
    this.code = code;
    this.#follow();
  }

  stop(): void {
    this.#stopped = true;
  }

  /** Makes a request with an organiser's key or an entrant's pass, and shows its outcome at once. */
  async ask(key: string, method: string, path: string, body?: unknown): Promise<void> {
    this.#take(
      await api<Tournament>(`tournaments/${this.code}${path}`, method, body, { 'Glimwick-Key': key }),
    );
  }

  /** In a cluster, the next answer may come from a node that is a moment behind. */
  #take(next: Tournament): void {
    if (next.revision > (this.latest.peek()?.revision ?? 0)) this.latest.value = next;
  }

  async #follow(): Promise<void> {
    const noteClock = (headers: Headers) => {
      // untranslated: the name of a header
      this.clockAhead = Number(headers.get('Glimwick-Clock') ?? Date.now()) - Date.now();
    };
    while (!this.#stopped) {
      // After a failure it does not wait for a change, so that the warning goes as soon as it is untrue.
      const after = this.problem.peek() ? 0 : (this.latest.peek()?.revision ?? 0);
      let wait = PAUSE_MS;
      try {
        this.#take(
          await api<Tournament>(`tournaments/${this.code}?after=${after}`, 'GET', undefined, {}, noteClock),
        );
        this.problem.value = '';
      } catch (error) {
        this.problem.value = error as Error;
        if ((error as Error).cause === 404) return;
        wait = RETRY_MS * (0.5 + Math.random());
      }
      await new Promise((done) => setTimeout(done, wait));
    }
  }
}
