// Virtual time: things happen in order of their moment, and nothing ever waits.

interface Task {
  at: number;
  run: () => unknown;
}

export class Time {
  /** Milliseconds. */
  now = 0;
  #tasks: Task[] = [];

  /** Schedules `run`, after all else that is due at that moment. The result cancels it. */
  at(at: number, run: () => unknown): () => void {
    const task = { at: Math.max(at, this.now), run };
    this.#tasks.splice(this.#tasks.findLastIndex((other) => other.at <= task.at) + 1, 0, task);
    return () => {
      this.#tasks = this.#tasks.filter((other) => other !== task);
    };
  }

  async pass(ms: number): Promise<void> {
    const end = this.now + ms;
    while (this.#tasks[0]?.at <= end) {
      const task = this.#tasks.shift();
      this.now = task.at;
      const result = task.run();
      if (result instanceof Promise) await result;
    }
    this.now = end;
  }

  /** Lets time pass until a condition holds, and returns how long that took. */
  async until(holds: () => unknown, limit = 10_000): Promise<number> {
    const start = this.now;
    while (!holds()) {
      if (this.now - start > limit) throw new Error(`still not true after ${limit} ms: ${holds}`);
      await this.pass(5);
    }
    return this.now - start;
  }
}

/** A seeded generator of numbers from 0 to below 1: a linear congruential one is enough for jitter. */
export function seeded(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
