// The numbers behind the net graph.

const SAMPLE_MS = 250;
/** Half a minute. */
const SAMPLES = 120;
/** Rates are taken over this many samples, since some messages come only once a second. */
const RATE_SAMPLES = 4;

/** All in milliseconds. */
export interface Timing {
  /** The round trip: as the server measures it for a seated player, or else that of the hello. */
  ping: number;
  /** How late frames come, compared with the promptest. */
  jitter: number;
  /** How far behind the frames the others are drawn. */
  delay: number;
  /** How far ahead of the frames the own lantern is predicted. */
  lead: number;
}

export interface NetSample extends Timing {
  /** When it was taken, in monotonic milliseconds. */
  at: number;
  /** How often the prediction was wrong since the sample before. */
  corrections: number;
}

export interface NetStats extends Timing {
  /** How often the prediction has been wrong in all. */
  corrections: number;
  /** Bytes of payload a second. */
  bytesIn: number;
  bytesOut: number;
  /** Four samples a second while frames come, oldest first. A new array whenever it changes. */
  history: readonly NetSample[];
}

export class Stats {
  #timing: Timing = { ping: 0, jitter: 0, delay: 0, lead: 0 };
  #corrections = 0;
  #sampledCorrections = 0;
  #history: NetSample[] = [];
  #totals: { at: number; received: number; sent: number }[] = [];

  /** Notes one broadcast. `bytes` are running totals. */
  note(at: number, timing: Timing, corrected: boolean, bytes: { received: number; sent: number }): void {
    this.#timing = timing;
    if (corrected) this.#corrections++;
    const last = this.#history.at(-1);
    if (last && Math.floor(at / SAMPLE_MS) === Math.floor(last.at / SAMPLE_MS)) return;
    const corrections = this.#corrections - this.#sampledCorrections;
    this.#sampledCorrections = this.#corrections;
    this.#history = [...this.#history.slice(1 - SAMPLES), { ...timing, at, corrections }];
    this.#totals = [...this.#totals.slice(-RATE_SAMPLES), { ...bytes, at }];
  }

  read(now: number): NetStats {
    const first = this.#totals[0];
    const last = this.#totals.at(-1);
    // Once frames stop coming, the time goes on and so the rates fall.
    const rate = (key: 'received' | 'sent') =>
      first && last && first !== last
        ? ((last[key] - first[key]) * 1000) / (Math.max(last.at, now - 2 * SAMPLE_MS) - first.at)
        : 0;
    return {
      ...this.#timing,
      corrections: this.#corrections,
      bytesIn: rate('received'),
      bytesOut: rate('sent'),
      history: this.#history,
    };
  }
}
