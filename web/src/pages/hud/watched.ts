// The round that is being watched, live or from a replay: all that a spectator's HUD needs to know.

import { type ReadonlySignal, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Roster, Sync } from '../../../../shared/protocol/protocol.ts';
import type { Scene } from '../../play/scene.ts';
import { Feed } from './feed.ts';
import { Readout } from './readout.ts';

/** The HUD's state, which is updated from each scene. */
export class Viewing {
  readonly readout = new Readout();
  readonly feed = new Feed();
  /** Whom a spectator follows; null is the whole arena. */
  readonly follow = signal<number | null>(null);

  protected show(scene: Scene, now: number): Scene {
    this.readout.update(scene, now);
    this.feed.update(scene, now);
    if (!scene.lanterns.some(({ id }) => id === this.follow.value)) this.follow.value = null;
    return scene;
  }
}

interface Watched {
  viewing: Viewing;
  roster: Roster;
  sync: ReadonlySignal<Sync | null>;
  /** The viewer's member id, or 0 in a replay. */
  you: number;
}

export const WatchedContext = createContext<Watched | null>(null);

export function useWatched(): Watched {
  const watched = useContext(WatchedContext);
  if (!watched) throw new Error('useWatched was called outside a room or a replay');
  return watched;
}
