import { expect, test } from 'vitest';
import { CELL } from '../../../shared/motion/motion.ts';
import { EventKind, Phase } from '../../../shared/protocol/protocol.ts';
import { NO_COVER } from '../play/scene.ts';
import { Listener, tensionOf } from './listener.ts';
import { notesOf } from './music.ts';
import {
  DROPPED,
  EXPOSED,
  FINISH,
  GO,
  GOLDEN,
  HIDDEN,
  HURT,
  SHUTTERS_CLOSE,
  SHUTTERS_OPEN,
  TAKEN,
  TICK,
} from './recipes.ts';
import { HERE } from './synth.ts';

const ME = 1;
const scene = (more) => ({
  arena: { goldenSteps: 1800, grid: {} },
  garden: { beacons: [], weather: 0, coming: 0 },
  phase: Phase.Play,
  wait: 0,
  elapsed: 0,
  left: 10_800,
  lanterns: [{ id: ME, x: 20 * CELL, y: 20 * CELL, flags: 0 }],
  events: [],
  cover: NO_COVER,
  ...more,
});
const hear = (...events) => new Listener().hear(scene({ events }), ME, 0);
const dashAt = (col) => ({ is: 'dashed', who: 2, x: col * CELL, y: 20 * CELL });
const event = (kind, whom) => ({
  is: 'event',
  event: { kind, who: 2, whom, amount: 1, x: 20 * CELL, y: 20 * CELL },
});

test('a sound comes from its side, fades with distance, and is not heard from afar', () => {
  const [near, far, ...beyond] = hear(dashAt(18), dashAt(28), dashAt(40));
  expect(near.placing.pan).toBeLessThan(0);
  expect(far.placing.pan).toBeGreaterThan(0);
  expect(far.placing.gain).toBeLessThan(near.placing.gain / 2);
  expect(beyond).toEqual([]);
});

test('being hit sounds heavier than seeing a hit', () => {
  expect(hear(event(EventKind.Hit, ME))[0].notes).toContain(HURT[0]);
  expect(hear(event(EventKind.Hit, 3))[0].notes).not.toContain(HURT[0]);
});

test('sparks gathered in a row climb, and start again after a rest', () => {
  const listener = new Listener();
  const gathering = scene({ events: [{ is: 'gathered', who: ME, spark: { value: 1, x: 0, y: 0 } }] });
  const [first, second, late] = [0, 0.4, 5].map((now) => listener.hear(gathering, ME, now)[0].notes[0].pitch);
  expect(second).toBeGreaterThan(first);
  expect(late).toBe(first);
});

test('each turn of a round is announced once', () => {
  const listener = new Listener();
  const round = [
    { phase: Phase.Lobby },
    ...[180, 150, 120, 60, 30].map((wait) => ({ phase: Phase.Countdown, wait })),
    ...[10_800, 5000, 1800, 1700].map((left) => ({ left })),
    { phase: Phase.Results },
    { phase: Phase.Results },
  ];
  const heard = round.flatMap((moment) => listener.hear(scene(moment), ME, 0));
  expect(heard.map(({ notes }) => notes)).toEqual([TICK, TICK, TICK, GO, GOLDEN, FINISH]);
});

test('the music gets fuller from the lobby to the golden end', () => {
  const moments = [
    { phase: Phase.Lobby },
    ...[0, 4000, 8000, 10_000].map((elapsed) => ({ elapsed, left: 10_800 - elapsed })),
  ];
  const counts = moments.map(
    (moment) =>
      Array.from({ length: 64 }, (_, beat) => notesOf(beat, tensionOf(scene(moment)))).flat().length,
  );
  expect(counts).toEqual([...new Set(counts)].sort((a, b) => a - b));
});

test('closing the shutters, vanishing, being found and opening them are each heard once', () => {
  const listener = new Listener();
  const heard = ['open', 'fading', 'hidden', 'hidden', 'found', 'found', 'open'].flatMap((state) =>
    listener.hear(scene({ cover: { state, closed: state !== 'open' } }), ME, 0),
  );
  expect(heard.map(({ notes }) => notes)).toEqual([SHUTTERS_CLOSE, HIDDEN, EXPOSED, SHUTTERS_OPEN]);
});

test('a thing is heard to be taken and dropped, from no side', () => {
  const listener = new Listener();
  const heard = [0, 7, 7, 0].map((carrier) =>
    listener.hear(scene({ garden: { beacons: [], weather: 0, coming: 0, things: [{ carrier }] } }), ME, 0),
  );
  expect(heard).toEqual([[], [{ notes: TAKEN, placing: HERE }], [], [{ notes: DROPPED, placing: HERE }]]);
});
