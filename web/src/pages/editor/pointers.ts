// Drawing by mouse, pen and touch. One finger draws; two pan and zoom.

import type { Point } from '../../play/steps.ts';
import { GROUND, signAt } from './drawing.ts';
import { beginStroke, draft, endStroke, moveCursor, stroke, tool } from './state.ts';
import { cellUnder, moveView } from './viewport.ts';

const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/** Listens on the board until `signal` aborts. */
export function followPointers(board: HTMLElement, signal: AbortSignal): void {
  const down = new Map<number, Point>();
  /** It stays true until the last finger is lifted, so that the end of a pinch draws nothing. */
  let panning = false;

  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = board.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  function press(event: PointerEvent): void {
    const place = placeOf(event);
    board.setPointerCapture(event.pointerId);
    down.set(event.pointerId, place);
    stroke.value = null;
    panning = down.size > 1 || tool.value === 'pan' || event.button === MIDDLE_BUTTON;
    if (panning || !signAt(draft.drawing, cellUnder(place))) return;
    moveCursor(cellUnder(place));
    beginStroke(event.button === RIGHT_BUTTON ? { sign: GROUND } : {});
  }

  function move(event: PointerEvent): void {
    const [was, place] = [down.get(event.pointerId), placeOf(event)];
    if (was) down.set(event.pointerId, place);
    if (!was || !panning) {
      // A mouse that only hovers must not bend a stroke of the keyboard's.
      if (was || !stroke.value) moveCursor(cellUnder(place));
      return;
    }
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) {
      moveView(1, was, place);
      return;
    }
    const spread = ({ x, y }: Point) => Math.max(Math.hypot(x - other.x, y - other.y), 1);
    const between = ({ x, y }: Point) => ({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
    moveView(spread(place) / spread(was), between(was), between(place));
  }

  function lift(event: PointerEvent): void {
    if (!down.delete(event.pointerId)) return;
    if (event.type === 'pointerup') endStroke();
    else stroke.value = null;
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    // A trackpad's pinch comes as a wheel with Ctrl, in small steps.
    const turn = Math.min(Math.max(event.deltaY * (event.ctrlKey || event.deltaMode ? 5 : 1), -120), 120);
    moveView(Math.exp(-turn / 500), placeOf(event));
  }

  board.addEventListener('pointerdown', press, { signal });
  board.addEventListener('pointermove', move, { signal });
  board.addEventListener('pointerup', lift, { signal });
  board.addEventListener('pointercancel', lift, { signal });
  board.addEventListener('wheel', wheel, { signal, passive: false });
  board.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}
