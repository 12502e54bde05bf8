import { signal } from '@preact/signals';
import type { Playback } from '../../play/playback.ts';
import type { Scene } from '../../play/scene.ts';
import { Viewing } from '../hud/watched.ts';

/** The HUD's state while a replay is shown. Visit is its counterpart for a live room. */
export class ReplayViewing extends Viewing {
  readonly playback: Playback;

  constructor(playback: Playback) {
    super();
    this.playback = playback;
  }

  advance(now: number): Scene | null {
    const scene = this.playback.scene(now);
    return scene && this.show(scene, now);
  }
}

export const replayViewing = signal<ReplayViewing | null>(null);
