import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decode, decodeServer, encode, encodeClient } from './codec.ts';
import { CLIENT_MESSAGES, MAX_TEXT_BYTES, Reason, SERVER_MESSAGES } from './messages.gen.ts';

// Go writes this file, and is held to it too: go test ./shared/protocol -update
const golden = JSON.parse(readFileSync(new URL('testdata/golden.json', import.meta.url), 'utf8'));

const fromHex = (hex) => Uint8Array.from(Buffer.from(hex.replaceAll(' ', ''), 'hex'));
const toHex = (bytes) => Buffer.from(bytes).toString('hex');
const asJson = (message) =>
  JSON.parse(
    JSON.stringify(message, (_key, value) =>
      value instanceof Uint8Array ? Buffer.from(value).toString('base64') : value,
    ),
  );

for (const numbers of [CLIENT_MESSAGES, SERVER_MESSAGES]) {
  test.each(Object.keys(numbers))('%s matches its golden bytes both ways', (type) => {
    const { value, hex } = golden[type];
    const messages = decode(numbers, fromHex(hex));
    expect(asJson(messages)).toEqual([{ type, ...value }]);
    expect(toHex(encode(numbers, messages[0]))).toBe(hex);
  });
}

test('one WebSocket message holds many, and what a later server adds is passed over', () => {
  const unknown = '93 63 a1 61 91 01';
  const longer = '99 02 0a a2 6869 a0 a0 c2 90 c3 91 01';
  const longerInside = '92 04 91 96 01 02 03 04 00 a1 61';
  expect(decodeServer(fromHex(unknown + longer + unknown + longerInside).buffer)).toEqual([
    {
      type: 'Goodbye',
      reason: Reason.Kicked,
      text: 'hi',
      node: '',
      direct: '',
      everywhere: false,
      parts: [],
    },
    { type: 'Snapshot', sparks: [{ id: 1, x: 2, y: 3, value: 4, charm: 0 }] },
  ]);
});

test('a message cut at any byte throws, and the next one reads', () => {
  const frame = fromHex(golden.Frame.hex);
  for (let size = 1; size < frame.length; size++) {
    expect(() => decodeServer(frame.subarray(0, size)), `${size} bytes`).toThrow();
  }
  expect(decodeServer(frame)).toHaveLength(1);
});

test.each([Number.NaN, Number.POSITIVE_INFINITY, 0.5, -1, 128, '1', null, undefined])(
  'a target of %s, which the server would close for, is not sent',
  (target) => {
    expect(() => encodeClient({ type: 'Command', verb: 'kick', target, text: '' })).toThrow('Command.target');
  },
);

test('negative zero is sent as an integer', () => {
  expect(toHex(encodeClient({ type: 'Command', verb: '', target: -0, text: '' }))).toBe('9404a000a0');
});

test('text is measured in bytes', () => {
  const text = '🏮'.repeat(MAX_TEXT_BYTES / 4);
  expect(decode(CLIENT_MESSAGES, encodeClient({ type: 'Say', text }))).toEqual([{ type: 'Say', text }]);
  expect(() => encodeClient({ type: 'Say', text: `${text}a` })).toThrow('Say.text');
});

test('an emoji that was cut in half is sent as valid UTF-8', () => {
  expect(toHex(encodeClient({ type: 'Say', text: 'a🏮'.slice(0, 2) }))).toBe('9203a461efbfbd');
});
