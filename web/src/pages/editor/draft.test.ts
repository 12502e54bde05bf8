import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Draft, MAX_EARLIER } from './draft.ts';
import { newDrawing } from './drawing.ts';

const named = (name: string) => ({ ...newDrawing(), name });
let listeners: ((event: { key: string }) => void)[];

beforeEach(() => {
  const items = new Map();
  listeners = [];
  vi.stubGlobal('localStorage', {
    getItem: (key) => items.get(key),
    setItem: (key, text) => items.set(key, text),
  });
  vi.stubGlobal('addEventListener', (_, listener) => listeners.push(listener));
});
afterEach(() => vi.unstubAllGlobals());

test('undo takes back a typed name at once, and a change ends redo', () => {
  const draft = new Draft();
  for (const name of ['P', 'Po', 'Pond']) draft.change(named(name), 'name');
  draft.undo();
  expect(draft.drawing.name).toBe('');
  draft.redo();
  expect(draft.drawing.name).toBe('Pond');
  draft.undo();
  draft.change(named('Lake'), 'name');
  expect([draft.canUndo.value, draft.canRedo.value]).toEqual([true, false]);
});

test('a drawing that is replaced is still there after a reload, and a blank one is not kept', () => {
  const draft = new Draft();
  draft.replace(named('Mine'));
  draft.replace(named('Remix'));
  const reloaded = new Draft();
  expect([reloaded.drawing, ...reloaded.earlier]).toEqual([named('Remix'), named('Mine')]);
  reloaded.replace(named('Mine'));
  expect(reloaded.earlier).toEqual([named('Remix')]);
  for (let i = 0; i < 30; i++) reloaded.replace(named(String(i)));
  expect(reloaded.earlier).toHaveLength(MAX_EARLIER);
});

test('a tab follows another, says so, and cannot undo its work', () => {
  const first = new Draft();
  const ofFirst = [...listeners];
  first.change(named('One'));
  new Draft().change(named('Two'));
  for (const listener of ofFirst) listener({ key: 'glimwick.mapDraft.1' });
  first.undo();
  expect([first.drawing.name, first.news.value]).toEqual(['Two', 'otherTab']);
});
