// What terrain sounds like when it is touched. Each keeps its character in every theme, in another register.

import { Terrain } from '../../../shared/motion/motion.ts';
import { Theme } from '../../../shared/protocol/protocol.ts';
import { chime, crack, run, whoosh } from './recipes.ts';
import type { Note } from './synth.ts';

/** The gates of a pair share a tune: rising, falling or zigzag. */
const gate = (degrees: number[]) => [whoosh(300, 3200, 0.3, 0.45), ...run(degrees, 0.12, 0.06)];

const SOUNDS: Partial<Record<Terrain, Note[]>> = {
  [Terrain.Water]: [
    whoosh(1500, 500, 0.3, 0.6),
    { pitch: 320, to: 900, length: 0.1, gain: 0.18, delay: 0.05 },
    { pitch: 480, to: 1300, length: 0.08, gain: 0.1, delay: 0.15 },
  ],
  [Terrain.Grass]: [whoosh(3600, 2400, 0.2, 0.16), crack(4800, 0.08, 0.08, 0.09)],
  [Terrain.Ice]: [whoosh(6500, 8000, 0.28, 0.09), ...chime(17, 0.02, 0, 0.2)],
  [Terrain.Toadstool]: [
    { wave: 'triangle', pitch: 110, to: 440, length: 0.22, gain: 0.4 },
    { pitch: 330, to: 587, length: 0.3, gain: 0.14, delay: 0.06 },
  ],
  [Terrain.Lamp]: chime(12, 0.07, 0, 0.8),
  [Terrain.GateX]: gate([8, 10, 13]),
  [Terrain.GateY]: gate([14, 11, 9]),
  [Terrain.GateZ]: gate([10, 14, 10, 14]),
};

/** Fourths and fifths, which stay close to the music's scale; and what the theme adds to each sound. */
const VOICES: Partial<Record<Theme, { ratio: number; under: Note }>> = {
  [Theme.Winter]: { ratio: 3 / 2, under: crack(900, 0.06, 0.12) },
  [Theme.Autumn]: { ratio: 3 / 4, under: crack(2400, 0.12, 0.12, 0.03) },
  [Theme.Rooftops]: { ratio: 4 / 3, under: { wave: 'square', pitch: 196, length: 0.05, gain: 0.02 } },
};

export function terrainSound(terrain: Terrain, theme: Theme = Theme.Garden): Note[] {
  const [notes, voice] = [SOUNDS[terrain], VOICES[theme]];
  if (!notes || !voice) return notes ?? [];
  const { ratio, under } = voice;
  return [...notes.map((n) => ({ ...n, pitch: n.pitch * ratio, ...(n.to && { to: n.to * ratio }) })), under];
}
