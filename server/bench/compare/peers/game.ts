// The game that every peer runs: players walk where they are heading, and pick up what they touch.

export const SEATS = 20;
export const COLLECTIBLES = 200;

// Distances are whole numbers that fit 16 bits, so that the peers send them compactly.
const SIZE = 60_000;
const STRIDE = 300;
const REACH = 700;

export interface Place {
  x: number;
  y: number;
}

export interface Walker extends Place {
  score: number;
  /** In 1/256 of a turn. It stays on the server. */
  heading: number;
}

export function anywhere(): Place {
  return { x: Math.floor(Math.random() * SIZE), y: Math.floor(Math.random() * SIZE) };
}

export function steer(walker: Walker | undefined, heading: unknown): void {
  if (walker && typeof heading === 'number') walker.heading = heading & 255;
}

/** Moves a player by one tick, and calls back with each collectible that they take. */
export function walk(walker: Walker, collectibles: readonly Place[], take: (index: number) => void): void {
  const angle = (walker.heading * Math.PI) / 128;
  const x = (walker.x + Math.round(Math.cos(angle) * STRIDE) + SIZE) % SIZE;
  const y = (walker.y + Math.round(Math.sin(angle) * STRIDE) + SIZE) % SIZE;
  walker.x = x;
  walker.y = y;
  for (let index = 0; index < collectibles.length; index++) {
    const place = collectibles[index];
    if (place && Math.abs(place.x - x) < REACH && Math.abs(place.y - y) < REACH) {
      walker.score++;
      take(index);
    }
  }
}
