// A sliding window of the last two seconds of a measurement. Both clocks use its quantiles,
// which a stall does not distort as it would a mean.

import { STEPS_PER_SECOND } from '../../../shared/motion/motion.ts';

const SPAN = 2 * STEPS_PER_SECOND;
/** This many samples are kept whatever their age, so that one outlier after a pause does not decide the result. */
const FEWEST = 5;

export class Recent {
  readonly #samples: { time: number; value: number }[] = [];

  /** Adds a sample, and returns all that are recent, in ascending order. */
  add(time: number, value: number): number[] {
    const samples = this.#samples;
    samples.push({ time, value });
    while (samples.length > FEWEST && (samples[0]?.time ?? time) < time - SPAN) samples.shift();
    return samples.map((sample) => sample.value).sort((a, b) => a - b);
  }
}

/** The value that `part` of an ascending list lies below. */
export function quantile(sorted: readonly number[], part: number): number {
  return sorted[Math.floor((sorted.length - 1) * part)] ?? 0;
}
