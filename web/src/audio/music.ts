// Generated music. A bar lasts one pulse, and voices join as the round goes on.

import { PULSE_STEPS } from '../../../shared/protocol/protocol.ts';
import { chime } from './recipes.ts';
import { degree, type Note } from './synth.ts';

const BEATS = 8;
export const BEAT_STEPS = PULSE_STEPS / BEATS;

/** Degrees of the scale. Each chord lasts two bars. */
const CHORDS = [
  [0, 1, 3],
  [-4, 1, 3],
  [-3, 0, 2],
  [-1, 2, 4],
] as const;

/**
 * Bars of a tune, as degrees; null is a rest. It has five bars and the chords have eight, so the two seldom
 * line up.
 */
const _ = null;
const TUNE = [
  [8, _, _, 7, _, _, 6, _],
  [5, _, 6, _, 8, _, _, _],
  [9, _, 8, _, _, 6, 7, _],
  [6, _, _, _, 5, _, 4, _],
  [5, _, 8, 9, 10, _, _, _],
] as const;

/** The notes that begin on a beat. `tension` goes from 0 in the lobby to 1 in a round's golden end. */
export function notesOf(beat: number, tension: number): Note[] {
  const [bar, within] = [Math.floor(beat / BEATS), beat % BEATS];
  const chord = CHORDS[Math.floor(bar / 2) % CHORDS.length] ?? CHORDS[0];
  const notes: Note[] = [];
  if (within === 0) {
    for (const n of chord)
      notes.push({ wave: 'triangle', pitch: degree(n), length: 4, attack: 0.9, gain: 0.06 });
  }
  const sung = TUNE[bar % TUNE.length]?.[within];
  if (sung && (tension > 0 || within % 4 === 0)) notes.push(...chime(sung, 0.09, 0, 1.3));
  if (tension >= 0.35 && [0, 3, 6].includes(within)) {
    notes.push({ wave: 'triangle', pitch: degree(chord[0]) / 2, length: 0.6, gain: 0.17 });
  }
  if (tension >= 0.6) {
    notes.push({ wave: 'triangle', pitch: degree((chord[beat % 3] ?? 0) + 5), length: 0.25, gain: 0.05 });
    if (within % 2 === 1) notes.push({ wave: 'noise', pitch: 8000, length: 0.06, gain: 0.07 });
  }
  if (tension >= 1) {
    notes.push({ pitch: degree((chord[(beat + 1) % 3] ?? 0) + 10), length: 0.2, gain: 0.05, delay: 0.125 });
    if (within % 2 === 0) notes.push({ pitch: 130, to: 45, length: 0.18, gain: 0.26 });
    if (within % 4 === 2) notes.push({ wave: 'noise', pitch: 2200, length: 0.14, gain: 0.16 });
  }
  return notes;
}
