// How loud things are, each from 0 to 1. The settings dialog binds to these.

import { stored } from '../storage/stored.ts';

function volume(name: string, fallback: number) {
  return stored(`volume.${name}`, fallback, (value) => typeof value === 'number' && value >= 0 && value <= 1);
}

export const volumes = {
  master: volume('master', 0.8),
  effects: volume('effects', 0.8),
  music: volume('music', 0.65),
};

/** Silences everything and keeps the volumes. */
export const muted = stored('muted', false, (value) => typeof value === 'boolean');
