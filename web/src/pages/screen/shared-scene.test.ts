import { expect, test } from 'vitest';
import { Flags } from '../../../../shared/protocol/protocol.ts';
import type { Scene, SceneEvent, SceneLantern } from '../../play/scene.ts';
import { shareScene } from './shared-scene.ts';

const lantern = (id: number, x: number, flags = 0) => ({ id, x, flags, member: { id } }) as SceneLantern;
const dashed = (who: number, x: number): SceneEvent => ({ is: 'dashed', who, x, y: 0 });

function scene(parts: Partial<Record<keyof Scene, unknown>>): Scene {
  const empty = { own: null, lanterns: [], unseen: [], throws: [], sparks: [], events: [] };
  return { arena: { round: 1 }, ...empty, ...parts } as Scene;
}

test('a local lantern, its throws and its deeds are as predicted, and each is there once', () => {
  const watched = scene({
    lanterns: [lantern(1, 10), lantern(2, 20), lantern(3, 30)],
    throws: [1, 3].map((owner) => ({ owner, key: owner })),
    sparks: [{ id: 7 }, { id: 8 }],
    events: [dashed(1, 10), dashed(3, 30)],
  });
  const locals = [1, 2].map((id) =>
    scene({
      own: lantern(id, id * 10 + 5),
      throws: [id, 3].map((owner) => ({ owner, key: 500 })),
      sparks: id === 1 ? [{ id: 8 }] : watched.sparks,
      events: [dashed(1, 15), dashed(3, 30)],
    }),
  );
  const { lanterns, throws, sparks, events, own } = shareScene(watched, locals);
  expect(lanterns.map(({ x }) => x)).toEqual([30, 15, 25]);
  expect(throws.map(({ owner }) => owner)).toEqual([3, 1, 2]);
  expect(new Set(throws.map(({ key }) => key)).size).toBe(3);
  expect(sparks).toEqual([{ id: 8 }]);
  expect(events).toEqual([dashed(3, 30), dashed(1, 15)]);
  expect(own).toBeNull();
});

test('nothing that only a local player sees is shown, not even their own hidden lantern', () => {
  const [own, found] = [lantern(1, 15, Flags.Hidden), lantern(2, 20, Flags.Hidden)];
  const watched = scene({ lanterns: [lantern(1, 10)], unseen: [found.member] });
  const shared = shareScene(watched, [scene({ own, lanterns: [own, found] })]);
  expect(shared.lanterns).toEqual([]);
  expect(shared.unseen).toEqual([found.member, own.member]);
});
