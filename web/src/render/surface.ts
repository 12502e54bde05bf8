// The canvas, and which of the two renderers draws on it.

import type { Size } from './camera.ts';
import { CanvasSurface } from './canvas-surface.ts';
import type { DrawList } from './draw-list.ts';
import { WebGLSurface } from './webgl-surface.ts';

export type Kind = 'webgl' | 'canvas';

export interface Surface {
  readonly kind: Kind;
  readonly canvas: HTMLCanvasElement;
  /** Gives the canvas a size in pixels, and draws the lists in order. They are the same lists for every frame. */
  render(lists: readonly DrawList[], size: Size): void;
  destroy(): void;
}

/** Software WebGL is several times slower than the canvas renderer, and can be recognized only by its name. */
const EMULATED = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** Read once, because the page changes its address as the player moves on. */
const asked = new URLSearchParams(location.search).get('renderer');
export const forcedKind: Kind | null = asked === 'webgl' || asked === 'canvas' ? asked : null;

export function bestKind(): Kind {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return 'canvas';
  // Firefox gives the real name in RENDERER, and logs a warning for the extension that other browsers need.
  let name = String(gl.getParameter(gl.RENDERER));
  const unmask = name.startsWith('WebKit') && gl.getExtension('WEBGL_debug_renderer_info');
  if (unmask) name = String(gl.getParameter(unmask.UNMASKED_RENDERER_WEBGL));
  return EMULATED.test(name) ? 'canvas' : 'webgl';
}

/** Falls back to the canvas renderer when WebGL cannot be had. */
export async function openSurface(kind: Kind): Promise<Surface> {
  const webgl = kind === 'webgl' ? await WebGLSurface.open().catch(() => null) : null;
  const surface = webgl ?? new CanvasSurface();
  surface.canvas.dataset.renderer = surface.kind;
  Object.assign(surface.canvas.style, { position: 'absolute', inset: '0', width: '100%', height: '100%' });
  return surface;
}
