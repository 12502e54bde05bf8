import { signal } from '@preact/signals';
import type { Projector } from '../../play/film.ts';
import type { Scene } from '../../play/scene.ts';
import { Viewing } from '../hud/watched.ts';

/** A replay on screen, as a Visit is a room on screen. */
export class Screening extends Viewing {
  readonly projector: Projector;

  constructor(projector: Projector) {
    super();
    this.projector = projector;
  }

  advance(now: number): Scene | null {
    const scene = this.projector.scene(now);
    return scene && this.show(scene, now);
  }
}

export const screening = signal<Screening | null>(null);
