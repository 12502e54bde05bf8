// The canvas behind every page, and the animation frame that drives it: the round when there is one,
// and otherwise a garden that plays by itself.

import { effect, signal } from '@preact/signals';
import { Phase } from '../../../shared/protocol/protocol.ts';
import { Controls } from '../controls/controls.ts';
import { reducedMotion } from '../render/preferences.ts';
import { controls, renderer, sound } from './devices.ts';
import { pollGamepadMenus } from './gamepad-menus.ts';
import { replayViewing } from './replay/viewing.ts';
import { visit } from './room/entry.ts';

/** A still backdrop is redrawn only to follow a resize. The gap is long enough not to count as a slow frame. */
const STILL_BACKDROP_MS = 1500;
const STILL_AT_MS = 2000;

export const stageFailed = signal(false);

export function runStage(host: HTMLElement): void {
  let paintBackdrop: ((now: number) => void) | undefined;
  let backdropDrawn = Number.NEGATIVE_INFINITY;

  // PixiJS is half of the download, and the home page does not wait for it.
  Promise.all([import('../render/renderer.ts'), import('../render/backdrop.ts')])
    .then(async ([{ createRenderer }, { createBackdrop, BACKDROP_VIEW }]) => {
      const backdrop = createBackdrop();
      const made = await createRenderer(host);
      // The still backdrop is taken a few seconds into its animation, when there is something to see.
      for (let at = 0; at < STILL_AT_MS; at += 100) backdrop(at);
      paintBackdrop = (now) =>
        made.draw(backdrop(reducedMotion.value ? STILL_AT_MS : now), now, BACKDROP_VIEW);
      renderer.value = made;
      host.classList.add('lit');
    })
    .catch((error) => {
      console.error(error);
      stageFailed.value = true;
    });

  effect(() => {
    const drawing = renderer.value;
    if (!drawing || !visit.value?.steering.value) return;
    const made = new Controls(host, (x, y) => drawing.toWorld(x, y));
    controls.value = made;
    return () => {
      controls.value = null;
      made.destroy();
    };
  });

  function drawBackdrop(now: number): void {
    if (!paintBackdrop || (reducedMotion.value && now - backdropDrawn < STILL_BACKDROP_MS)) return;
    backdropDrawn = now;
    paintBackdrop(now);
  }

  function frame(): void {
    requestAnimationFrame(frame);
    const now = performance.now();
    pollGamepadMenus();
    const current = visit.value ?? replayViewing.value;
    const scene = current?.advance(now);
    const follow = scene?.own?.id ?? current?.follow.value ?? null;
    if (scene) sound.play(scene, follow);
    if (!scene || scene.phase === Phase.Lobby) {
      drawBackdrop(now);
      return;
    }
    backdropDrawn = Number.NEGATIVE_INFINITY;
    controls.value?.update(scene);
    renderer.value?.draw(scene, now, {
      follow,
      overlays: scene.phase !== Phase.Results,
      aim: controls.value?.aiming,
      signs: (visit.value?.session ?? replayViewing.value?.playback)?.panels
        .peek()
        .flatMap(({ signs }) => signs),
    });
  }
  requestAnimationFrame(frame);
}
