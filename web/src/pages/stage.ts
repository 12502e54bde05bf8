// The canvas behind every page, and the animation frame that drives it: the round when there is one,
// and otherwise a garden that plays by itself.

import { effect, signal } from '@preact/signals';
import { Phase } from '../../../shared/protocol/protocol.ts';
import { Controls } from '../controls/controls.ts';
import { reducedMotion } from '../render/preferences.ts';
import { controls, renderer, sound } from './devices.ts';
import { pollGamepadMenus } from './gamepad-menus.ts';
import { clearArea } from './hud/frame.tsx';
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

  const input = new Controls(host, (x, y) => renderer.peek()?.toWorld(x, y) ?? { x, y });
  effect(() => {
    if (!renderer.value || !visit.value?.steering.value) return;
    input.start();
    controls.value = input;
    return () => {
      controls.value = null;
      input.stop();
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
    // A replay waits for the renderer. A live round cannot.
    const current = visit.value ?? (renderer.value && replayViewing.value);
    const scene = current?.advance(now);
    const follow = scene?.own?.id ?? current?.follow.value ?? null;
    if (scene) sound.play(scene, follow);
    if (!scene || scene.phase === Phase.Lobby) {
      drawBackdrop(now);
      return;
    }
    backdropDrawn = Number.NEGATIVE_INFINITY;
    controls.value?.update(scene);
    // Hints wait for the renderer too, so that none is spent on an empty screen.
    if (renderer.value) visit.value?.hints.update(scene, now, input.takeSteered());
    renderer.value?.draw(scene, now, {
      follow,
      overlays: scene.phase !== Phase.Results,
      clear: clearArea.value,
      aim: controls.value?.aiming,
      signs: (visit.value?.session ?? replayViewing.value?.playback)?.panels
        .peek()
        .flatMap(({ signs }) => signs),
    });
  }
  requestAnimationFrame(frame);
}
