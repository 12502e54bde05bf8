import { computed } from '@preact/signals-core';
import { afterEach, expect, test, vi } from 'vitest';
import { type Part, PartKind } from '../../../shared/protocol/protocol.ts';
import { activate } from './current.ts';
import { keyOf } from './key.ts';
import { ENGLISH } from './languages.ts';
import { errorText, panelStatus, ruleName, serverText, titleText } from './server.ts';

const part = (kind: PartKind, name: string, text: string, number = 0, script = ''): Part => ({
  name,
  kind,
  text,
  number,
  script,
});
const message = (id: string, count = 0, name = '', script = '') =>
  part(PartKind.Message, name, id, count, script);
const words = (name: string, text: string) => part(PartKind.Text, name, text);

function speak(tag: string, catalogue: Record<string, string> = {}): void {
  const keys = Object.keys(catalogue).map((id) => keyOf(id));
  activate({ tag, name: tag }, [keys.join(''), ...Object.values(catalogue)]);
}

afterEach(() => {
  activate(ENGLISH);
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

test('a line follows the language, with its nested messages, and a name is never an id', () => {
  const id = '{name} changed the weather: {weather}.';
  const parts = [message(id, 2), words('name', 'fog'), message('fog', 0, 'weather')];
  const line = computed(() => serverText({ text: 'unused', parts }));
  expect(line.value).toBe('fog changed the weather: fog.');
  speak('de', { [id]: 'Wetter von {name}: {weather}.', fog: 'Nebel' });
  expect(line.value).toBe('Wetter von fog: Nebel.');
  expect(serverText({ text: 'fog', parts: [] })).toBe('fog');
});

test('a nested message that is all arguments reads from right to left in such a language', () => {
  activate({ tag: 'ar', name: 'ar', dir: 'rtl' }, ['']);
  const inner = [message('{a} {b}', 2, 'inner'), words('a', '/say'), words('b', 'x')];
  expect(serverText({ text: '', parts: [message('{inner}', 1), ...inner] })).toBe(
    '\u2068\u2068/say\u2069 \u2068x\u2069\u200f\u2069',
  );
});

test('a list of commands can wrap in a language that has no spaces', () => {
  speak('ja');
  const list = [part(PartKind.List, 'all', '', 2), words('', '/sit'), words('', '/who')];
  expect(serverText({ text: '', parts: [message('{all}', 1), ...list] })).toBe('/sit、\u200b/who');
});

test('a message that the catalogue lacks is English, and a list has the separators of the language', () => {
  const id = '{n, plural, one {# seat} other {# seats}}: {who}';
  const list = [part(PartKind.List, 'who', '', 2), words('', 'Ada'), words('', '{n}')];
  speak('zh-Hans', { fog: '雾' });
  const parts = [message(id, 2), ...list, part(PartKind.Number, 'n', '', 1)];
  expect(errorText({ error: 'unused', parts })).toBe('1 seat: Ada、{n}');
});

test('a default title is translated, and the same words are not when a host typed them', () => {
  speak('de', { 'Open garden': 'Offener Garten' });
  expect(titleText({ title: 'Open garden', titleParts: [message('Open garden')] })).toBe('Offener Garten');
  expect(titleText({ settings: { title: 'Open garden' } })).toBe('Open garden');
});

test("a house rule's translations are fetched once, and again after a failure", async () => {
  vi.useFakeTimers();
  const lives = '{n, plural, one {# life} other {# lives}}';
  const russian = { Siege: 'Осада', [lives]: '{n, plural, one {# жизнь} few {# жизни} other {# жизней}}' };
  const fetch = vi.fn().mockRejectedValueOnce(new Error('offline'));
  fetch.mockResolvedValue({ ok: true, json: async () => russian });
  vi.stubGlobal('fetch', fetch);
  const statusParts = [message(lives, 1, '', 'siege@1'), part(PartKind.Number, 'n', '', 3)];
  const panel = { name: 'Siege', script: 'siege@1', status: '3 lives', statusParts };
  const shown = computed(() => `${ruleName(panel)}: ${panelStatus(panel)}`);
  const seen: string[] = [];
  const stop = shown.subscribe((text) => seen.push(text));
  expect(fetch).not.toHaveBeenCalled();

  speak('ru', { Siege: 'not the script’s own' });
  await vi.runAllTimersAsync();
  stop();
  expect(seen).toEqual(['Siege: 3 lives', 'Осада: 3 жизни']);
  expect(fetch.mock.calls).toEqual(Array(2).fill(['api/rules/translations?script=siege%401&lang=ru']));
});
