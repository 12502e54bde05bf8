// The page's single renderer, controls and sound. stage.ts sets the signals.

import { computed, signal } from '@preact/signals';
import { Sound } from '../audio/sound.ts';
import type { Controls } from '../controls/controls.ts';
import type { Renderer } from '../render/renderer.ts';

/** Null until PixiJS has loaded. */
export const renderer = signal<Renderer | null>(null);

/** Null unless there is a lantern to steer, so that menus have the keys to themselves. */
export const controls = signal<Controls | null>(null);

export const sound = new Sound();

/** The input device in use, or before any input the likeliest one. */
export const inputDevice = computed(
  () => controls.value?.device.value ?? (matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard'),
);
