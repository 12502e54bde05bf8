// The editor's state. It is kept here and not in components, so that it is as it was after "Try it".

import { computed, signal } from '@preact/signals';
import type { Playtest } from '../api.gen.ts';
import { Draft } from './draft.ts';
import { type Cell, type Drawing, HEDGE, nearestInner, sizeOf } from './drawing.ts';
import { drawn, type Stroke, type Symmetry, type Tool } from './strokes.ts';

export const draft = new Draft();

export const tool = signal<Tool>('brush');
export const sign = signal(HEDGE);
export const symmetry = signal<Symmetry>('none');

const pointedAt = signal<Cell>({ col: 1, row: 1 });
/** The cell of the keyboard and the pointer. */
export const cursor = computed(() => nearestInner(sizeOf(draft.drawing), pointedAt.value));

/** The stroke that is under way. It is shown, and joins the draft when it ends. */
export const stroke = signal<Stroke | null>(null);
export const shown = computed(() => (stroke.value ? drawn(draft.drawing, stroke.value) : draft.drawing));

/** The latest playtest, and what it was of. */
export const tested = signal<{ drawing: Drawing; report: Playtest } | null>(null);
export const showHeat = signal(true);
/** The cells that a line of the verdict is about, while it is chosen. */
export const highlighted = signal<readonly Cell[]>([]);

export function moveCursor(to: Cell): void {
  const from = cursor.value;
  pointedAt.value = to;
  const [now, begun] = [cursor.value, stroke.value];
  if (begun && (now.col !== from.col || now.row !== from.row))
    stroke.value = { ...begun, path: [...begun.path, now] };
}

export function beginStroke(other: Partial<Stroke> = {}): void {
  stroke.value = {
    tool: tool.value,
    sign: sign.value,
    symmetry: symmetry.value,
    path: [cursor.value],
    ...other,
  };
}

export function endStroke(): void {
  draft.change(shown.value);
  stroke.value = null;
}
