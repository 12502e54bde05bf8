// The first release against this version, in both directions. versions_test.go describes the files.

import { readFileSync } from 'node:fs';
import { decode as decodeMsgpack, encode as encodeMsgpack } from '@msgpack/msgpack';
import { expect, test } from 'vitest';
import { decode, decodeServer, encode } from './codec.ts';
import * as wire from './messages.gen.ts';

const load = (name) => JSON.parse(readFileSync(new URL(`testdata/${name}.json`, import.meta.url), 'utf8'));
const [current, released, releasedSchema] = ['golden', 'released/golden', 'released/schema'].map(load);

const numbersOf = ({ sender }) => (sender === 'client' ? wire.CLIENT_MESSAGES : wire.SERVER_MESSAGES);
const read = (entry) => decode(numbersOf(entry), Uint8Array.from(Buffer.from(entry.hex, 'hex')))[0];
const fromServer = (...values) => decodeServer(encodeMsgpack(values))[0];

/** Reads a struct as the first release does: it needs every field that it knows, and ignores the rest. */
function readAsReleased(name, values) {
  expect(values.length, name).toBeGreaterThanOrEqual(releasedSchema[name].length);
  const entries = releasedSchema[name].map(({ key, struct, list }, i) => {
    if (!struct) return [key, values[i]];
    return [
      key,
      list ? values[i].map((item) => readAsReleased(struct, item)) : readAsReleased(struct, values[i]),
    ];
  });
  return Object.fromEntries(entries);
}

test.each(Object.keys(released))("the first release's %s reads as it did", (type) => {
  const [, ...values] = decodeMsgpack(Uint8Array.from(Buffer.from(released[type].hex, 'hex')));
  expect(read(released[type])).toMatchObject({ type, ...readAsReleased(type, values) });
});

test.each(Object.keys(released))("the first release's schema reads this version's %s", (type) => {
  const message = read(current[type]);
  const [, ...values] = decodeMsgpack(encode(numbersOf(current[type]), message));
  expect(message).toMatchObject(readAsReleased(type, values));
});

test('missing trailing fields get their defaults', () => {
  expect(read(released.Hello).features).toEqual([]);
  expect(fromServer(4, [[1, 2]]).sparks).toEqual([{ id: 1, x: 2, y: 0, value: 0, charm: 0 }]);
  expect(fromServer(10, true)).toMatchObject({
    hosted: true,
    locked: false,
    members: [],
    settings: { title: '', seats: 20, speed: 100, botSkill: wire.Skill.Normal, chat: true },
  });
  expect(fromServer(10, true, 0, false, ['a', true]).settings).toMatchObject({ public: true, damage: 100 });
});

test('a field with no valid default is required', () => {
  expect(() => fromServer(16, [[]])).toThrow('0 fields, expected at least 1');
});

test('an unknown value that the page must draw reads as a known one', () => {
  expect(fromServer(9, [], [[0, 0, 99]], [], 99, 99)).toMatchObject({
    nests: [{ kind: wire.MothKind.Flutter }],
    weather: wire.Weather.Clear,
    coming: wire.Weather.Clear,
  });
  expect(fromServer(5, 1, 99, 0, 0, 0, [], [[1, 1, 0, 0, 99]], [[1, 99, 99]])).toMatchObject({
    phase: wire.Phase.Play,
    throws: [{ kind: wire.ThrowKind.Spark }],
    moths: [{ kind: wire.MothKind.Flutter, state: wire.MothState.Patrol }],
  });
  expect(fromServer(11, 99).kind).toBe(wire.ChatKind.Notice);
  expect(fromServer(12, 1, 99).state).toBe(wire.SaveState.Waiting);
});

test('unknown flags, events, charms and reasons keep their numbers', () => {
  expect(fromServer(5, 1, 2, 0, 0, 0, [[1, 0, 0, 0, 0, 1 << 30]], [], [], [], [], [[99]])).toMatchObject({
    lanterns: [{ flags: 1 << 30 }],
    events: [{ kind: 99 }],
  });
  expect(fromServer(4, [[1, 0, 0, 0, 99]]).sparks[0].charm).toBe(99);
  expect(fromServer(2, 99).reason).toBe(99);
});
