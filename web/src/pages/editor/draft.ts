// The drawing in the editor, with undo. It is kept in the browser's storage, where all tabs share it.

import { batch, computed, signal } from '@preact/signals';
import { stored } from '../../storage/stored.ts';
import { type Drawing, isDrawing, newDrawing, textOf } from './drawing.ts';

const MAX_UNDO = 200;
export const MAX_EARLIER = 20;

export class Draft {
  // The number in a key is the version of its value, so a page never writes over what it cannot read.
  readonly #current = stored<Drawing>('mapDraft.1', newDrawing(), isDrawing);
  readonly #earlier = stored<readonly Drawing[]>(
    'earlierMapDrafts.1',
    [],
    (list) => Array.isArray(list) && list.every(isDrawing),
  );
  readonly #past = signal<readonly Drawing[]>([]);
  readonly #future = signal<readonly Drawing[]>([]);
  /** What this tab wrote last. Anything else has come from another. */
  #written = this.#current.peek();
  #group: string | undefined;

  readonly canUndo = computed(() => this.#past.value.length > 0);
  readonly canRedo = computed(() => this.#future.value.length > 0);
  /** What has happened to the drawing other than by drawing on it. */
  readonly news = signal<'replaced' | 'otherTab' | null>(null);

  constructor() {
    this.#current.subscribe((drawing) => {
      if (drawing === this.#written) return;
      // Undoing here would silently take back the other tab's work.
      this.#written = drawing;
      this.#past.value = this.#future.value = [];
      this.#group = undefined;
      this.news.value = 'otherTab';
    });
  }

  get drawing(): Drawing {
    return this.#current.value;
  }

  /** The drawings that others have taken the place of, newest first. */
  get earlier(): readonly Drawing[] {
    return this.#earlier.value;
  }

  /** Changes of one `group` in a row, such as the letters of a name, are undone together. */
  change(next: Drawing, group?: string): void {
    if (JSON.stringify(next) === JSON.stringify(this.drawing)) return;
    const joins = group !== undefined && group === this.#group;
    this.#write(next, joins ? this.#past.value : [...this.#past.value, this.drawing].slice(-MAX_UNDO), []);
    this.#group = group;
  }

  /** Opens another drawing, and keeps this one among the earlier ones unless nothing has been drawn on it. */
  replace(next: Drawing): void {
    const old = this.drawing;
    const [oldText, nextText] = [textOf(old), textOf(next)];
    if (oldText === nextText) return;
    const worthKeeping = oldText !== textOf(newDrawing(old.author));
    const others = this.earlier.filter((kept) => ![oldText, nextText].includes(textOf(kept)));
    this.#earlier.value = (worthKeeping ? [old, ...others] : others).slice(0, MAX_EARLIER);
    this.change(next);
    if (worthKeeping) this.news.value = 'replaced';
  }

  undo(): void {
    const last = this.#past.value.at(-1);
    if (last) this.#write(last, this.#past.value.slice(0, -1), [...this.#future.value, this.drawing]);
  }

  redo(): void {
    const next = this.#future.value.at(-1);
    if (next) this.#write(next, [...this.#past.value, this.drawing], this.#future.value.slice(0, -1));
  }

  #write(drawing: Drawing, past: readonly Drawing[], future: readonly Drawing[]): void {
    this.#written = drawing;
    this.#group = undefined;
    batch(() => {
      this.#current.value = drawing;
      this.#past.value = past;
      this.#future.value = future;
      this.news.value = null;
    });
  }
}
