// A square picture of each sign, in the game's own art.

import { Terrain } from '../../../../shared/motion/motion.ts';
import { MothKind, type Theme } from '../../../../shared/protocol/protocol.ts';
import { paintNest } from '../../render/art/moth.ts';
import { type Brush, bake, variants } from '../../render/art/stamp.ts';
import { edged, oval, placed, slab } from '../../render/art/strokes.ts';
import { paintCrystal } from '../../render/art/treasures.ts';
import { chartColours } from '../../render/chart.ts';
import { BEACON, INK, mix, NIGHT, shapeOf, teamColour } from '../../render/palette.ts';
import { fixture } from '../../render/terrain/fixtures.ts';
import { paintLand } from '../../render/terrain/surfaces.ts';
import { lookOf } from '../../render/terrain/themes.ts';
import { signOf } from '../maps/signs.ts';
import { GROUND, HEDGE } from './drawing.ts';

/** The middle of three by three cells of one kind. One corner is open, or the hedge would be drawn as a thick one. */
function paintSample(brush: Brush, theme: Theme, terrain: Terrain, isHedge: boolean): void {
  const cells = new Uint8Array(9).fill(Number(isHedge), 1);
  brush.translate(-1.5, -1.5);
  const grid = { width: 3, height: 3, cells, terrain: new Uint8Array(9).fill(terrain) };
  paintLand(brush, grid, lookOf(theme), { col: 1, row: 1, side: 1 }, 1);
}

function paintStart(brush: Brush, sign: string): void {
  const team = Number(sign) || 0;
  const [colour, shape] = [team ? teamColour(team) : '#f2e8d5', shapeOf({ slot: 0, team })];
  placed(brush, 0, 0, 0.46, () => edged(brush, colour, INK, 0.1, shape));
  placed(brush, 0, 0.21, 0.01, () => {
    // untranslated: a font
    Object.assign(brush, { font: '700 52px system-ui, sans-serif', textAlign: 'center', fillStyle: INK });
    brush.fillText(sign, 0, 0);
  });
}

function paintTile(brush: Brush, sign: string, theme: Theme): void {
  const terrain = signOf(sign)?.terrain ?? Terrain.Ground;
  const standing = fixture(terrain, theme);
  slab(brush, mix(chartColours(theme).ground, NIGHT, 0.3), -0.5, -0.5, 1, 1, 0);
  if (terrain === Terrain.Lamp && standing) {
    oval(brush, '#ffd79655', 0, 0, 0.48);
    placed(brush, 0, 0.24, 0.84, standing.paint);
  } else if (standing) placed(brush, 0, 0, 0.86, standing.paint);
  else if (sign === HEDGE || terrain !== Terrain.Ground) paintSample(brush, theme, terrain, sign === HEDGE);
  else if (sign === 'B') {
    oval(brush, `${BEACON}55`, 0, 0, 0.48);
    placed(brush, 0, 0, 0.44, paintCrystal);
  } else if (sign === 'N') placed(brush, 0, 0, 0.48, () => paintNest(brush, MothKind.Flutter, true));
  else if (sign !== GROUND) paintStart(brush, sign);
}

/** `pixels` is the side, and a power of two so that there are few. */
export const tile = variants((sign: string, theme: Theme, pixels: number) =>
  bake({ width: 1, height: 1, opaque: true, paint: (brush) => paintTile(brush, sign, theme) }, pixels),
);

export const tilePicture = variants((sign: string, theme: Theme) => tile(sign, theme, 128).toDataURL());
