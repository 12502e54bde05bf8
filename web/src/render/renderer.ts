// Draws scenes into an element. Load it with a dynamic import: it brings PixiJS with it.

import { CELL, STEPS_PER_SECOND } from '../../../shared/motion/motion.ts';
import type { Scene } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import { letteringKey, loadFontFor } from './art/lettering.ts';
import { Camera } from './camera.ts';
import { Painting, type View } from './painting.ts';
import { quality, reducedMotion } from './preferences.ts';
import { GAP_MS, Governor, LEVELS } from './quality.ts';
import { Stage } from './stage.ts';
import { bestKind, forcedKind, type Kind, openSurface, type Surface } from './surface.ts';
import { Viewport } from './viewport.ts';

export type { Renderer, View };

const CHOSEN_LEVELS = { high: 0, medium: 1, low: 3 };
/** Animation never jumps further than this, so a tab that comes back does not fast-forward. */
const MAX_DT = 0.1;
/** A shared screen shows everybody's particles at once, and each is small. */
const DETAIL_AFAR = 0.4;
/** Text is measured when it first appears, so the font gets this long to arrive. */
const FONT_WAIT_MS = 500;

export async function createRenderer(host: HTMLElement): Promise<Renderer> {
  const lettered = Promise.race([
    loadFontFor('a'),
    new Promise((resolve) => setTimeout(resolve, FONT_WAIT_MS)),
  ]);
  const [surface] = await Promise.all([openSurface(forcedKind ?? bestKind()), lettered]);
  return new Renderer(host, surface);
}

/** Sets a data attribute on the canvas, for tests and benchmarks: the quality level, and the cells in view. */
function describe({ canvas }: Surface, name: string, value: string): void {
  if (canvas.dataset[name] !== value) canvas.dataset[name] = value;
}

class Renderer {
  readonly #host: HTMLElement;
  readonly #viewport: Viewport;
  readonly #camera = new Camera();

  #governor = new Governor();
  #stage = new Stage(this.#camera);
  /** Null while the surface is being replaced. */
  #surface: Surface | null = null;
  #painting: Painting | null = null;
  #previous: number | null = null;
  #time = 0;
  /** How many of the font's faces had loaded when the overlay's text was drawn. */
  #lettering = '';
  #resting = false;
  /** What the still picture on the canvas depends on. Empty if there is none. */
  #still = '';

  constructor(host: HTMLElement, surface: Surface) {
    this.#host = host;
    this.#viewport = new Viewport(host);
    this.#attach(surface);
  }

  get kind(): Kind {
    return this.#surface?.kind ?? 'canvas';
  }

  get fps(): number {
    return this.#governor.fps;
  }

  draw(scene: Scene, now: number, view: View): void {
    const [surface, stage, viewport] = [this.#surface, this.#stage, this.#viewport];
    if (!surface || viewport.width < 2 || viewport.height < 2) return;
    const ms = Math.max(0, now - (this.#previous ?? now));
    this.#previous = now;
    if (!view.rest && !this.#resting) this.#governor.frame(ms);
    this.#resting = !!view.rest;
    const rank = quality.value === 'auto' ? this.#governor.level : CHOSEN_LEVELS[quality.value];
    const level = LEVELS[rank] ?? LEVELS[0];
    const size = viewport.canvasSize(level);
    const still = view.rest === 'still' ? `${size.width} ${size.height} ${rank} ${view.follow}` : '';
    if (still && still === this.#still && this.#painting?.arena === scene.arena) return;
    this.#still = still;

    stage.dt = view.rest ? 1 / STEPS_PER_SECOND : Math.min(ms / 1000, MAX_DT);
    if (ms < GAP_MS) this.#time += stage.dt;
    stage.time = this.#time;
    stage.calm = reducedMotion.value;
    stage.afar = !!view.shared;
    stage.detail = level.detail * (stage.afar ? DETAIL_AFAR : 1);
    if (this.#lettering !== letteringKey()) stage.forgetText();
    this.#lettering = letteringKey();
    if (this.#painting?.arena !== scene.arena) this.#painting = new Painting(scene.arena);
    this.#painting.draw(
      stage,
      scene,
      view,
      size,
      (size.width / viewport.width) * (stage.afar ? viewport.zoomAfar : viewport.zoom),
    );
    surface.render(stage.lists, size);
    describe(surface, 'level', String(rank));
    describe(surface, 'view', `${this.#camera.width.toFixed(2)}x${this.#camera.height.toFixed(2)}`);
    if (this.#governor.hopeless && quality.value === 'auto' && this.kind === 'webgl' && !forcedKind)
      this.#fallBack();
  }

  /** Shows one of the palette's EMOTES over a lantern. */
  emote(id: number, index: number): void {
    this.#painting?.emote(this.#stage, id, index);
  }

  /** The place in the arena, in motion's units, that lies under a place in the window. */
  toWorld(clientX: number, clientY: number): Point {
    const box = this.#host.getBoundingClientRect();
    const { x, y } = this.#camera.at((clientX - box.left) / box.width, (clientY - box.top) / box.height);
    return { x: x * CELL, y: y * CELL };
  }

  #attach(surface: Surface): void {
    this.#surface = surface;
    this.#still = '';
    this.#host.prepend(surface.canvas);
    surface.canvas.addEventListener('contextrestored', () => {
      this.#still = '';
    });
    surface.canvas.addEventListener('webglcontextlost', () => this.#fallBack());
  }

  #detach(): void {
    const surface = this.#surface;
    if (!surface) return;
    this.#surface = null;
    this.#stage.destroy();
    surface.destroy();
  }

  /**
   * A lost WebGL context may never be restored, and the round goes on, so this switches to the canvas
   * renderer for good.
   */
  async #fallBack(): Promise<void> {
    if (this.kind !== 'webgl') return;
    this.#detach();
    const surface = await openSurface('canvas');
    this.#stage = new Stage(this.#camera);
    this.#governor = new Governor();
    this.#attach(surface);
  }
}
