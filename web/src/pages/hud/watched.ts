// The round that is being watched, live or from a replay: all that a spectator's HUD needs to know.

import { type ReadonlySignal, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { RoleState, type Roster, type Sync } from '../../../../shared/protocol/protocol.ts';
import type { Scene } from '../../play/scene.ts';
import { Feed } from './feed.ts';
import { Readout } from './readout.ts';

/** The HUD's state, which is updated from each scene. */
export class Viewing {
  readonly readout = new Readout();
  readonly feed = new Feed();
  /** Whom the camera follows; null is the whole arena. Only a spectator, or a player who is out, can choose. */
  readonly follow = signal<number | null>(null);
  /** True while that lantern is hidden. The camera waits where it vanished. */
  readonly followHidden = signal(false);

  protected show(scene: Scene, now: number): Scene {
    this.readout.update(scene, now);
    this.feed.update(scene, now);
    if (scene.own && scene.own.role?.state !== RoleState.Out) this.follow.value = scene.own.id;
    const isFollowed = ({ id }: { id: number }) => id === this.follow.value;
    this.followHidden.value = scene.unseen.some(isFollowed);
    if (!this.followHidden.value && !scene.lanterns.some(isFollowed)) this.follow.value = null;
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
