// What each theme looks like. The colours are those of full light.

import type { Grid } from '../../../../shared/motion/motion.ts';
import { Theme } from '../../../../shared/protocol/protocol.ts';
import { type Foliage, paintHedges } from '../art/hedges.ts';
import { type Paving, type Plot, paintPaving } from '../art/paving.ts';
import type { Brush } from '../art/stamp.ts';
import { oval, pick } from '../art/strokes.ts';
import { chartColours } from '../chart.ts';
import { paintSlates, paintWalls } from './rooftops.ts';

export interface Look {
  paintGround(brush: Brush, plot: Plot, seed: number): void;
  paintHedges(brush: Brush, grid: Grid, plot: Plot, seed: number): void;
  /** From the bank inwards, and what floats on it. */
  water: { bank: string; shallows: string; deep: string; afloat: string };
  ice: { rim: string; sheet: string };
  /** `heads` are the ears or flowers on the tallest blades. */
  grass: { bed: string; blades: readonly [string, ...string[]]; heads: string };
  toadstool: { cap: string; spots: string };
  lamp: { iron: string; hat: string; light: string };
}

const SNOW: Paving = {
  soil: '#a3a9c6',
  joints: '#8a90b2',
  stones: ['#979dbb', '#9298b8', '#9da1bd'],
  moss: ['#b4bbd6', '#b9c0d9', '#aeb6d3'],
  wildFrom: 0.36,
  paintTuft(brush, x, y, luck) {
    oval(brush, '#9ca3c4', x, y + 0.025, 0.13 + luck * 0.1, 0.06);
    oval(brush, '#c9cfe6', x, y, 0.13 + luck * 0.1, 0.06);
  },
  petals: ['#eef3ff'],
};

const FIRS: Foliage = {
  side: '#173c4c',
  depths: '#1d4f58',
  clumps: ['#2b7470', '#327f76', '#276a6c'],
  leaves: ['#f2f7ff', '#e2ecff', '#ffffff'],
  leafSize: 1.45,
  blossoms: ['#ff5a6a'],
};

const FALLEN = ['#e08a3c', '#d4603a', '#e6b84e', '#b8683c'] as const;

const LITTER: Paving = {
  soil: '#6e5c62',
  joints: '#5e4e58',
  stones: ['#a39088', '#ab9688', '#988684', '#b09c8c', '#948082'],
  moss: ['#7c6658', '#806a56', '#76605a'],
  wildFrom: 0.64,
  paintTuft(brush, x, y, luck) {
    for (let i = 0; i < 2; i++) {
      const share = (luck * 7 + i * 0.37) % 1;
      oval(brush, pick(FALLEN, share), x + i * 0.17, y - i * luck * 0.2, 0.095, 0.048, share * 9);
    }
  },
  petals: ['#d4603a', '#e6b84e'],
};

const MAPLES: Foliage = {
  side: '#4e2630',
  depths: '#86392e',
  clumps: ['#dc7433', '#e68c38', '#c9532f', '#e5a53e'],
  leaves: ['#ffd070', '#ffb55c', '#ffe196'],
  leafSize: 1,
  blossoms: ['#8f1f3a', '#5e2a4e'],
};

const GARDEN: Look = {
  paintGround: paintPaving,
  paintHedges,
  water: { bank: '#4c5468', shallows: '#3f8fd0', deep: '#3070bc', afloat: '#62c47e' },
  ice: { rim: '#f4fdff', sheet: '#b4e2f4' },
  grass: { bed: '#3f6a48', blades: ['#8fcf58', '#a9de66', '#74b850'], heads: '#f0f5b0' },
  toadstool: { cap: chartColours(Theme.Garden).toadstool, spots: '#fff3e0' },
  lamp: { iron: '#3a3558', hat: '#57a08a', light: '#ffd796' },
};

const LOOKS: Record<Theme, Look> = {
  [Theme.Garden]: GARDEN,
  [Theme.Winter]: {
    paintGround: (brush, plot, seed) => paintPaving(brush, plot, seed, SNOW),
    paintHedges: (brush, grid, plot, seed) => paintHedges(brush, grid, plot, seed, FIRS),
    water: { bank: '#e6edff', shallows: '#3f7cb8', deep: '#2a549c', afloat: '#dcecff' },
    ice: { rim: '#ffffff', sheet: '#8fdcf4' },
    grass: { bed: '#6e6670', blades: ['#d8c08c', '#c4a878', '#ecdcb0'], heads: '#ffffff' },
    toadstool: { cap: chartColours(Theme.Winter).toadstool, spots: '#ffffff' },
    lamp: { iron: '#2f3a5c', hat: '#eef4ff', light: '#ffe2b4' },
  },
  [Theme.Autumn]: {
    paintGround: (brush, plot, seed) => paintPaving(brush, plot, seed, LITTER),
    paintHedges: (brush, grid, plot, seed) => paintHedges(brush, grid, plot, seed, MAPLES),
    water: { bank: '#54424a', shallows: '#3c8aac', deep: '#275c90', afloat: '#e88a3c' },
    ice: { rim: '#fffaf0', sheet: '#bfe0ea' },
    grass: { bed: '#6e5430', blades: ['#dcbd55', '#ecd270', '#c4a044'], heads: '#fff0b0' },
    toadstool: { cap: chartColours(Theme.Autumn).toadstool, spots: '#fff0d0' },
    lamp: { iron: '#43293a', hat: '#d9772f', light: '#ffc680' },
  },
  [Theme.Rooftops]: {
    paintGround: paintSlates,
    paintHedges: paintWalls,
    water: { bank: '#b0b4c8', shallows: '#3c7cc0', deep: '#27509c', afloat: '#f2ecdc' },
    ice: GARDEN.ice,
    grass: { bed: '#4a4640', blades: ['#7fbf7a', '#9ad48a', '#64a870'], heads: '#d8b8ff' },
    toadstool: { cap: chartColours(Theme.Rooftops).toadstool, spots: '#8a4a2a' },
    lamp: { iron: '#2a2a44', hat: '#8088ac', light: '#ffe6b8' },
  },
};

/** A theme that this page does not know is drawn as a garden. */
export function lookOf(theme: Theme = Theme.Garden): Look {
  return LOOKS[theme] ?? GARDEN;
}
