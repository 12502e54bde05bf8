// The scene that a shared screen draws: a spectator's, with each local player's lantern as that player's session predicts it.

import { EventKind, Flags } from '../../../../shared/protocol/protocol.ts';
import { byId } from '../../play/interpolation.ts';
import type { Scene, SceneEvent } from '../../play/scene.ts';

/** Only the own lantern is taken from each of `locals`, and not while it is hidden: the picture is everybody's. */
export function shareScene(watched: Scene, locals: readonly Scene[]): Scene {
  // Each session hears of a new arena by itself, so one may be a frame behind.
  const playing = locals.flatMap((scene) =>
    scene.own && scene.arena.round === watched.arena.round ? { ...scene, own: scene.own } : [],
  );
  if (playing.length === 0) return watched;
  const owns = playing.map(({ own }) => own);
  const isLocal = (id: number) => byId(owns, id) !== undefined;
  const hidden = owns.filter(({ flags }) => flags & Flags.Hidden);
  const lying = playing.map(({ sparks }) => new Set(sparks.map(({ id }) => id)));
  return {
    ...watched,
    lanterns: [
      ...watched.lanterns.filter(({ id }) => !isLocal(id)),
      ...owns.filter((own) => !hidden.includes(own)),
    ],
    unseen: [...watched.unseen.filter(({ id }) => !isLocal(id)), ...hidden.map(({ member }) => member)],
    throws: [
      ...watched.throws.filter(({ owner }) => !isLocal(owner)),
      ...playing.flatMap(({ own, throws }) =>
        throws
          .filter(({ owner }) => owner === own.id)
          .map((each) => ({ ...each, key: keyOf(own.id, each.key) })),
      ),
    ],
    sparks: watched.sparks.filter(({ id }) => lying.every((ids) => ids.has(id))),
    events: [
      ...watched.events.filter((event) => !isLocal(predictedFor(event))),
      ...playing.flatMap(({ own, events }) => events.filter((event) => predictedFor(event) === own.id)),
    ],
  };
}

/** Two sessions may give their throws the same key. Keys are whole numbers, so a fraction tells them apart. */
function keyOf(owner: number, key: number): number {
  return key + owner / 256;
}

/** The lantern whose own session shows this event ahead of the server, or 0. */
function predictedFor(sceneEvent: SceneEvent): number {
  if (sceneEvent.is === 'pulse') return 0;
  if (sceneEvent.is !== 'event') return sceneEvent.who;
  return sceneEvent.event.kind === EventKind.Flare ? sceneEvent.event.who : 0;
}
