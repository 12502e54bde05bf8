// The canvas, and which of PixiJS's two renderers draws on it.

import 'pixi.js/unsafe-eval';
import { CanvasRenderer, WebGLRenderer } from 'pixi.js';
import { NIGHT } from './palette.ts';

export type Kind = 'webgl' | 'canvas';
export type Surface = WebGLRenderer | CanvasRenderer;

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
  const surface = kind === 'webgl' ? new WebGLRenderer() : new CanvasRenderer();
  try {
    // The ground covers every pixel, so clearing would be a wasted pass.
    await surface.init({ background: NIGHT, clearBeforeRender: false, skipExtensionImports: true });
  } catch (error) {
    if (kind === 'canvas') throw error;
    return openSurface('canvas');
  }
  surface.canvas.dataset.renderer = kind;
  Object.assign(surface.canvas.style, { position: 'absolute', inset: '0', width: '100%', height: '100%' });
  return surface;
}
