// The page's frames. Nothing is drawn in them: they make the inputs, and feed the readout and the vibration.

import { effect } from '@preact/signals';
import { FrameLoop } from '../pages/frame-loop.ts';
import { controls, ownPlace } from './controls.ts';
import { visit } from './entry.ts';
import { Buzzes, vibrate } from './vibration.ts';

/** The time between frames while there is nothing to steer. */
const REST_MS = 200;

export function runFrames(): void {
  const buzzes = new Buzzes();
  const loop = new FrameLoop((now) => {
    const current = visit.peek();
    const scene = current?.advance(now);
    if (!current || !scene) return REST_MS;
    vibrate(buzzes.of(scene, current.leaning));
    if (!current.steering.peek()) return REST_MS;
    if (scene.own) ownPlace.value = scene.own;
    controls.update(scene);
    return 0;
  });

  effect(() => {
    if (!visit.value?.steering.value) return;
    controls.start();
    return () => controls.stop();
  });

  effect(() => {
    // Reading these subscribes to them. One of them changes just before each change of screen.
    const session = visit.value?.session;
    void [session?.welcome.value, session?.arena.value, session?.results.value];
    loop.wake();
  });
}
