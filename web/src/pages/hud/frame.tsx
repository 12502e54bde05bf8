// The grid that a round's HUD and a replay's are laid out on. regions.css has its regions.

import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { blockPinchZoom } from '../../controls/pinch.ts';
import type { Area } from '../../render/camera.ts';
import { inputDevice, renderer } from '../devices.ts';
import './hud.css';
import './regions.css';
import { t } from '../../i18n/index.ts';

/** The regions that the HUD leaves to the canvas. Null while there is no HUD. */
export const clearArea = signal<{ field: Area; map: Area } | null>(null);

interface FrameProps {
  /** What the page is for. */
  kind: 'playing' | 'watching' | 'replaying';
  /** The big words. A sign of loading takes their place until the arena can be drawn. */
  callout: ComponentChildren;
  children: ComponentChildren;
}

export function HudFrame({ kind, callout, children }: FrameProps) {
  const field = useRef<HTMLDivElement>(null);
  const map = useRef<HTMLDivElement>(null);
  const alerts = useRef<HTMLDivElement>(null);
  useEffect(blockPinchZoom, []);
  useLayoutEffect(() => {
    if (field.current && map.current && alerts.current)
      return followRegions(field.current, map.current, alerts.current);
  }, []);
  return (
    <main class={`hud ${kind} by-${inputDevice.value}`}>
      <div ref={field} class="hud-field" />
      <div ref={map} class="hud-map" />
      <div ref={alerts} class="hud-alerts" />
      {renderer.value ? (
        callout
      ) : (
        <div class="callout loading" role="status">
          <p class="glass row">
            <span class="spinner" /> {t('Loading the garden…')}
          </p>
        </div>
      )}
      {children}
    </main>
  );
}

/** Tells the canvas and the room's banners, which lie outside the grid, where their regions are. */
function followRegions(field: Element, map: Element, alerts: Element): () => void {
  const { style } = document.documentElement;
  const measure = () => {
    clearArea.value = { field: areaOf(field), map: areaOf(map) };
    const { top, right, bottom, left } = areaOf(alerts);
    const insets = [top, 1 - right, 1 - bottom, left];
    style.setProperty('--hud-alerts', insets.map((share) => `${share * 100}%`).join(' '));
  };
  const observer = new ResizeObserver(measure);
  for (const region of [field, map, alerts]) observer.observe(region);
  measure();
  return () => {
    observer.disconnect();
    clearArea.value = null;
  };
}

export function areaOf(region: Element): Area {
  const { left, top, right, bottom } = region.getBoundingClientRect();
  const [width, height] = [innerWidth, innerHeight];
  return { left: left / width, top: top / height, right: right / width, bottom: bottom / height };
}
