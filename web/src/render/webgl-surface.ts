// Draws with WebGL, through PixiJS: a container for each draw list, and a sprite for each placement.

import 'pixi.js/unsafe-eval';
import { CanvasSource, Container, Sprite, Texture, WebGLRenderer } from 'pixi.js';
import type { Size } from './camera.ts';
import type { Bitmap, DrawList } from './draw-list.ts';
import { NIGHT } from './palette.ts';
import type { Surface } from './surface.ts';

export class WebGLSurface implements Surface {
  readonly kind = 'webgl';
  readonly canvas: HTMLCanvasElement;
  readonly #renderer: WebGLRenderer;
  readonly #root = new Container<Container<Sprite>>();
  readonly #textures = new Map<Bitmap, Texture>();

  private constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.canvas = renderer.canvas;
  }

  /** Rejects when WebGL cannot be had. */
  static async open(): Promise<WebGLSurface> {
    const renderer = new WebGLRenderer();
    // The light map covers every pixel, so clearing would be a wasted pass.
    await renderer.init({ background: NIGHT, clearBeforeRender: false, skipExtensionImports: true });
    return new WebGLSurface(renderer);
  }

  render(lists: readonly DrawList[], { width, height }: Size): void {
    const [renderer, root] = [this.#renderer, this.#root];
    if (width !== renderer.width || height !== renderer.height) renderer.resize(width, height);
    for (const [i, list] of lists.entries())
      this.#fill(root.children[i] ?? root.addChild(new Container<Sprite>({ blendMode: list.blend })), list);
    renderer.render(root);
  }

  destroy(): void {
    this.#root.destroy({ children: true });
    for (const bitmap of this.#textures.keys()) this.#release(bitmap);
    this.#renderer.destroy({ removeView: true });
  }

  #fill(container: Container<Sprite>, list: DrawList): void {
    const sprites = container.children;
    let used = 0;
    for (let placement = list.at(0); placement; placement = list.at(++used)) {
      const sprite = sprites[used] ?? container.addChild(new Sprite({ anchor: 0.5 }));
      sprite.texture = this.#texture(placement.bitmap);
      sprite.visible = true;
      sprite.alpha = placement.alpha;
      sprite.rotation = placement.rotation;
      sprite.position.set(placement.x, placement.y);
      sprite.scale.set(placement.scaleX, placement.scaleY);
    }
    for (let sprite = sprites[used]; sprite?.visible; sprite = sprites[++used]) {
      sprite.visible = false;
      sprite.texture = Texture.EMPTY;
    }
  }

  #texture(bitmap: Bitmap): Texture {
    let texture = this.#textures.get(bitmap);
    if (!texture) {
      texture = new Texture({ source: new CanvasSource({ resource: bitmap.canvas }) });
      this.#textures.set(bitmap, texture);
      bitmap.onFree = () => this.#release(bitmap);
    } else if (bitmap.kind === 'map') texture.source.update();
    return texture;
  }

  #release(bitmap: Bitmap): void {
    this.#textures.get(bitmap)?.destroy(true);
    this.#textures.delete(bitmap);
    bitmap.onFree = null;
  }
}
