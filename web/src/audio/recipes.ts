// What each thing sounds like.

import { EventKind, ThrowKind } from '../../../shared/protocol/protocol.ts';
import { degree, type Note } from './synth.ts';

/** A struck chime on a degree of the scale. */
export function chime(n: number, gain: number, delay = 0, length = 0.5): Note[] {
  return [
    { pitch: degree(n), length, gain, delay },
    { pitch: degree(n) * 3, length: length * 0.3, gain: gain * 0.2, delay },
  ];
}

export function run(degrees: number[], gain: number, gap: number, length = 0.6): Note[] {
  return degrees.flatMap((n, i) => chime(n, gain, i * gap, length));
}

export const whoosh = (pitch: number, to: number, length: number, gain: number): Note => ({
  wave: 'noise',
  pitch,
  to,
  length,
  gain,
  attack: length / 4,
});
export const crack = (pitch: number, length: number, gain: number, delay = 0): Note => ({
  wave: 'noise',
  pitch,
  length,
  gain,
  delay,
});
const thump = (pitch: number, length: number, gain: number, delay = 0): Note => ({
  wave: 'triangle',
  pitch,
  to: pitch / 3,
  length,
  gain,
  delay,
});

export const CUES = {
  click: [{ wave: 'triangle', pitch: 660, to: 880, length: 0.07, gain: 0.14 }],
  chat: run([9, 11], 0.08, 0.06, 0.2),
  join: run([6, 8, 11], 0.12, 0.08),
  score: [...run([8, 10, 12], 0.14, 0.08, 0.4), ...[12, 15, 17].flatMap((n) => chime(n, 0.1, 0.28, 1.2))],
  error: [thump(240, 0.16, 0.25), thump(180, 0.24, 0.25, 0.12)],
} satisfies Record<string, Note[]>;

export const THROWS: Record<ThrowKind, Note[]> = {
  [ThrowKind.Spark]: [
    whoosh(2600, 900, 0.18, 0.35),
    { wave: 'triangle', pitch: 990, to: 400, length: 0.16, gain: 0.16 },
  ],
  [ThrowKind.Puff]: [whoosh(800, 350, 0.16, 0.6)],
  [ThrowKind.Ember]: [whoosh(1400, 300, 0.32, 0.7), thump(500, 0.16, 0.14)],
  [ThrowKind.Frost]: [whoosh(7000, 3000, 0.22, 0.22), ...chime(14, 0.08)],
};

export const DASH = [whoosh(400, 2600, 0.26, 0.7)];
export const SHUTTERS_CLOSE = [
  crack(1500, 0.03, 0.3),
  crack(900, 0.04, 0.35, 0.05),
  thump(170, 0.1, 0.16, 0.05),
];
export const SHUTTERS_OPEN = [crack(1000, 0.03, 0.25), crack(2000, 0.03, 0.25, 0.05)];
export const HIDDEN = [whoosh(900, 220, 0.45, 0.3), ...run([4, 1], 0.07, 0.09)];
export const EXPOSED: Note[] = [
  { wave: 'triangle', pitch: 620, to: 930, length: 0.09, gain: 0.2 },
  { wave: 'triangle', pitch: 880, to: 1320, length: 0.16, gain: 0.2, delay: 0.08 },
];
export const GREED = run([10, 12, 15, 17], 0.1, 0.045);
export const TAKEN = [whoosh(500, 2400, 0.25, 0.3), ...run([7, 11, 14], 0.15, 0.07)];
export const DROPPED = [thump(260, 0.2, 0.3), ...run([11, 7], 0.13, 0.1, 0.35)];
export const PUT_OUT = [
  whoosh(900, 90, 1.4, 0.4),
  ...[5, 3, 0].flatMap((n, i) => chime(n, 0.16, 0.5 + i * 0.3, 1.4)),
];
export const PERIL = [thump(200, 0.2, 0.35), thump(200, 0.2, 0.35, 0.16), whoosh(160, 500, 0.8, 0.4)];
export const PULSE = [thump(120, 0.24, 0.3), thump(100, 0.22, 0.2, 0.19)];
export const HURT = [thump(150, 0.3, 0.4)];
export const TICK = chime(8, 0.2, 0, 0.25);
export const GO = run([10, 13, 15], 0.16, 0.03, 0.9);
export const GOLDEN = run([5, 8, 10, 12, 13, 15], 0.14, 0.07, 1);
export const FINISH = [
  ...run([6, 8, 9], 0.18, 0.13, 0.4),
  ...[6, 8, 11, 13].flatMap((n) => chime(n, 0.12, 0.45, 2)),
];
export const WEATHER = [whoosh(200, 700, 1.8, 0.4)];
export const BEACON_WARNING = run([11, 9, 11, 9], 0.07, 0.14, 0.3);

/** Each spark in a streak of pickups is a note higher. */
export function gathered(inRow: number, rich: boolean): Note[] {
  const n = 7 + Math.min(inRow, 8);
  return rich ? run([n, n + 2, n + 4], 0.13, 0.05) : chime(n, 0.15, 0, 0.3);
}

/** The pitch rises while a lantern keeps banking. */
export function banking(seconds: number): Note[] {
  return chime(5 + Math.min(Math.floor(seconds * 6), 12), 0.09, 0, 0.18);
}

export const EVENTS: Record<EventKind, Note[]> = {
  [EventKind.Hit]: [thump(300, 0.18, 0.42), crack(1800, 0.1, 0.5), ...run([14, 12, 11], 0.06, 0.06, 0.25)],
  [EventKind.Pushed]: [{ pitch: 190, to: 380, length: 0.14, gain: 0.3 }],
  [EventKind.Snuffed]: [whoosh(2400, 200, 0.7, 0.6), thump(200, 0.5, 0.4), ...run([8, 6, 4, 2], 0.12, 0.1)],
  [EventKind.Returned]: [whoosh(300, 2000, 0.3, 0.3), ...run([5, 8, 10], 0.11, 0.07)],
  [EventKind.Banked]: run([6, 8, 9, 11, 13], 0.13, 0.055, 0.9),
  [EventKind.BeaconMoved]: run([4, 9, 12], 0.12, 0.12, 1.4),
  [EventKind.Flare]: [whoosh(2200, 160, 0.7, 0.9), thump(170, 0.5, 0.5)],
  [EventKind.Scorch]: [
    crack(4200, 0.22, 0.25),
    { wave: 'sawtooth', pitch: 700, to: 220, length: 0.14, gain: 0.05 },
  ],
  [EventKind.Bite]: [crack(1100, 0.07, 0.8), crack(800, 0.09, 0.8, 0.09), thump(220, 0.14, 0.25)],
  [EventKind.Burn]: [crack(2600, 0.05, 0.3), crack(1900, 0.05, 0.3, 0.07), crack(3100, 0.08, 0.3, 0.12)],
  [EventKind.Mend]: run([8, 11], 0.08, 0.1),
  [EventKind.MothSpawned]: [0, 0.07, 0.14, 0.21].map((delay) => crack(500 + delay * 1500, 0.07, 0.55, delay)),
  [EventKind.MothDied]: [
    { wave: 'square', pitch: 900, to: 140, length: 0.25, gain: 0.06 },
    whoosh(3000, 800, 0.35, 0.3),
  ],
  [EventKind.EncounterEnded]: run([9, 11, 14], 0.09, 0.09),
  [EventKind.Charm]: run([8, 10, 13, 15], 0.12, 0.05, 0.7),
  [EventKind.Strike]: [crack(3000, 0.25, 0.8), whoosh(320, 60, 1.8, 1.6), thump(130, 0.9, 0.5)],
  [EventKind.Glimmer]: run([17, 15, 18], 0.07, 0.04, 0.35),
  [EventKind.Footprint]: [thump(140, 0.07, 0.12)],
  [EventKind.Located]: run([12, 17], 0.09, 0.09, 0.4),
  [EventKind.Ambush]: [thump(110, 0.4, 0.5), whoosh(5000, 500, 0.3, 0.5), ...run([3, 10], 0.14, 0.08)],
  [EventKind.Bonus]: [13, 15, 18].flatMap((n, i) => chime(n, 0.12, 0.3 + i * 0.08, 0.9)),
};
