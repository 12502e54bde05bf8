// The canvas behind every page, and the frame that drives it: the round when there is one,
// and otherwise a garden that plays by itself.

import { effect, signal } from '@preact/signals';
import { Phase } from '../../../shared/protocol/protocol.ts';
import { Controls } from '../controls/controls.ts';
import { connected } from '../controls/gamepad.ts';
import type { Scene } from '../play/scene.ts';
import { reducedMotion } from '../render/preferences.ts';
import { controls, renderer, sound } from './devices.ts';
import { FrameLoop } from './frame-loop.ts';
import { pollGamepadMenus } from './gamepad-menus.ts';
import { clearArea } from './hud/frame.tsx';
import { replayViewing } from './replay/viewing.ts';
import { visit } from './room/entry.ts';

/**
 * The time between the pictures of a screen at rest. In a room the garden is veiled, so fewer will do,
 * but the music needs a frame in each of its beats.
 */
const REST_MS = { home: 110, room: 200 };

export const stageFailed = signal(false);

export function runStage(host: HTMLElement): void {
  let paintBackdrop: ((now: number) => void) | undefined;
  let restDrawnAt = Number.NEGATIVE_INFINITY;
  const rest = () => (reducedMotion.value ? 'still' : 'slow');
  const restMs = () => (visit.value ? REST_MS.room : REST_MS.home);

  // PixiJS is half of the download, and the home page does not wait for it.
  Promise.all([import('../render/renderer.ts'), import('../render/backdrop.ts')])
    .then(async ([{ createRenderer }, { createBackdrop, BACKDROP_VIEW }]) => {
      const backdrop = createBackdrop();
      const made = await createRenderer(host);
      paintBackdrop = (now) =>
        made.draw(backdrop(reducedMotion.value ? 0 : 1), now, { ...BACKDROP_VIEW, rest: rest() });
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

  /** Returns whether a round is on screen. */
  function frame(now: number): boolean {
    pollGamepadMenus();
    // A replay waits for the renderer. A live round cannot.
    const current = visit.value ?? (renderer.value && replayViewing.value);
    const scene = current?.advance(now);
    const follow = current?.follow.value ?? null;
    if (scene) sound.play(scene, follow, !!visit.value?.locals);
    if (!scene || scene.phase === Phase.Lobby) {
      if (restPictureDue(now)) paintBackdrop?.(now);
      return false;
    }
    controls.value?.update(scene);
    // Hints wait for the renderer too, so that none is spent on an empty screen.
    if (renderer.value) visit.value?.hints.update(scene, now, input.takeSteered());
    // A replay never rests, as its viewer may seek at any moment.
    const resting = scene.phase === Phase.Results && !!visit.value;
    if (!resting || restPictureDue(now)) drawRound(scene, now, follow, resting);
    return !resting;
  }

  /** A screen at rest has more frames than pictures while the loop is awake, or a gamepad is polled. */
  function restPictureDue(now: number): boolean {
    if (now - restDrawnAt < restMs()) return false;
    restDrawnAt = now;
    return true;
  }

  function drawRound(scene: Scene, now: number, follow: number | null, resting: boolean): void {
    const panels = (visit.value?.session ?? replayViewing.value?.playback)?.panels.peek();
    renderer.value?.draw(scene, now, {
      follow,
      overlays: scene.phase !== Phase.Results,
      clear: clearArea.value,
      aim: controls.value?.aiming,
      shared: visit.value?.locals?.aims(),
      rest: resting ? rest() : undefined,
      signs: panels?.flatMap(({ signs }) => signs),
      labels: panels?.find(({ game }) => game)?.labels,
    });
  }

  // Gamepads send no events for their buttons, so one that is connected is polled on every animation frame.
  const loop = new FrameLoop((now) => (frame(now) || connected().length > 0 ? 0 : restMs()));
  effect(() => {
    // Reading these subscribes to them. One of them changes just before each change of screen.
    const session = visit.value?.session;
    void [
      renderer.value,
      replayViewing.value,
      session?.welcome.value,
      session?.arena.value,
      session?.results.value,
    ];
    restDrawnAt = Number.NEGATIVE_INFINITY;
    loop.wake();
  });
}
