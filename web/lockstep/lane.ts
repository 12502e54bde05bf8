// One direction of a TCP connection. A lost message is sent again, and holds up those behind it until it has come.

import type { Time } from './time.ts';

/** This many later messages must be acknowledged for a fast retransmit. */
const DUPLICATE_ACKS = 3;
/** Linux's retransmission timeout is the round trip plus at least this. It doubles with each timeout. */
const LEAST_TIMEOUT_MS = 200;

export interface Quality {
  roundTrip: number;
  /** Each message, either way, takes up to this many milliseconds more or less. */
  jitter: number;
  /** The share of packets that are lost, either way. A message is one packet, and acknowledgements are never lost. */
  loss?: number;
}

/** What both directions share. */
export interface Path {
  quality: Quality;
  stalledUntil: number;
}

interface Segment {
  deliver(): void;
  arrived: boolean;
  duplicateAcks: number;
  timeouts: number;
  cancelTimeout(): void;
}

export class Lane {
  readonly #time: Time;
  readonly #path: Path;
  readonly #random: () => number;
  /** What has not been delivered yet, in order. */
  readonly #segments: Segment[] = [];
  #lastArrival = 0;

  constructor(time: Time, path: Path, random: () => number) {
    this.#time = time;
    this.#path = path;
    this.#random = random;
  }

  send(deliver: () => void): void {
    const segment = { deliver, arrived: false, duplicateAcks: 0, timeouts: 0, cancelTimeout() {} };
    this.#segments.push(segment);
    this.#transmit(segment);
  }

  #transmit(segment: Segment): void {
    const { roundTrip, jitter, loss } = this.#path.quality;
    const leaves = Math.max(this.#time.now, this.#path.stalledUntil);
    segment.cancelTimeout();
    if (loss && this.#random() < loss) {
      segment.cancelTimeout = this.#time.at(
        leaves + (roundTrip + LEAST_TIMEOUT_MS) * 2 ** segment.timeouts,
        () => {
          segment.timeouts++;
          this.#transmit(segment);
        },
      );
      return;
    }
    // The resend is on its way, so further acknowledgements must not cause another.
    segment.duplicateAcks = DUPLICATE_ACKS;
    // Packets do not overtake each other.
    this.#lastArrival = Math.max(
      this.#lastArrival,
      leaves + roundTrip / 2 + jitter * (2 * this.#random() - 1),
    );
    this.#time.at(this.#lastArrival, () => this.#arrive(segment));
  }

  #arrive(segment: Segment): void {
    segment.arrived = true;
    const missing = this.#segments
      .slice(0, this.#segments.indexOf(segment))
      .filter(({ arrived }) => !arrived);
    for (const hole of missing) {
      this.#time.at(this.#time.now + this.#path.quality.roundTrip / 2, () => {
        if (++hole.duplicateAcks === DUPLICATE_ACKS) this.#transmit(hole);
      });
    }
    while (this.#segments[0]?.arrived) this.#segments.shift().deliver();
  }
}
