// The page's one set of controls, and the surface that the thumbs steer on.

import { signal } from '@preact/signals';
import { Controls } from '../controls/controls.ts';

const TRAVEL = 66;

/** It outlasts the rounds, as the controls do. The pad shows it. */
export const surface = Object.assign(document.createElement('div'), { className: 'thumbs' });

/** Where the own lantern is, in the arena. */
export const ownPlace = signal({ x: 0, y: 0 });

/** There is no arena to point at, so a mouse aims as if the lantern were in the middle of the surface. */
function toWorld(clientX: number, clientY: number) {
  const box = surface.getBoundingClientRect();
  const { x, y } = ownPlace.peek();
  return { x: x + clientX - box.x - box.width / 2, y: y + clientY - box.y - box.height / 2 };
}

export const controls = new Controls(surface, toWorld, {
  move: { left: '25%', top: '50%', travel: TRAVEL },
  aim: { left: '75%', top: '50%', travel: TRAVEL },
});
