// The game's art as pictures for the pages: square, transparent PNG data URLs. No PixiJS is needed.

import { type Charm, MothKind } from '../../../shared/protocol/protocol.ts';
import { FOOT, type Mood, paintBody, paintFace, paintPendant } from './art/lantern.ts';
import { glow } from './art/marks.ts';
import { paintNest, paintThorax, paintWings } from './art/moth.ts';
import { bake, boxed, type Paint, variants } from './art/stamp.ts';
import { placed } from './art/strokes.ts';
import { paintCharm, paintCrystal, paintPlinth, paintSpark } from './art/treasures.ts';
import { BEACON, charmColour, colourOf, GOLD, markingOf, pendantOf, SPARK } from './palette.ts';

const PIXELS = 256;
/** A portrait takes about 125 KB, and there are hundreds. This many are more than one screen shows. */
const PORTRAITS_KEPT = 64;

function picture(halo: string | null, scale: number, paint: Paint): string {
  const stamp = boxed(1, (brush) => {
    if (halo) placed(brush, 0, 0, 2, glow(halo).paint);
    placed(brush, 0, 0, scale, paint);
  });
  return bake(stamp, PIXELS).toDataURL();
}

const portrait = variants(
  (colour: string, shape: string, marking: string, look: number, mood: Mood) =>
    picture(colour, 0.96, (brush) => {
      placed(brush, 0, FOOT, 1, () => paintPendant(brush, colour, shape));
      paintBody(brush, colour, look, marking);
      paintFace(brush, mood);
    }),
  PORTRAITS_KEPT,
);

export function lanternPicture(
  who: { slot: number; team: number; look?: number },
  mood: Mood = 'calm',
): string {
  return portrait(colourOf(who), pendantOf(who), markingOf(who), who.look ?? 0, mood);
}

export const mothPicture = variants((kind: MothKind) =>
  picture(null, 0.95, (brush) => {
    paintWings(brush, kind);
    paintThorax(brush, kind, false);
  }),
);

export const charmPicture = variants((charm: Charm) =>
  picture(charmColour(charm), 0.62, (brush) => paintCharm(brush, charm)),
);

export const sparkPicture = variants((golden: boolean) =>
  picture(golden ? GOLD : SPARK, 0.55, (brush) => paintSpark(brush, golden)),
);

export const nestPicture = variants(() =>
  picture(null, 0.95, (brush) => paintNest(brush, MothKind.Flutter, true)),
);

export const beaconPicture = variants(() =>
  picture(BEACON, 1, (brush) => {
    placed(brush, 0, 0.56, 0.5, paintPlinth);
    placed(brush, 0, -0.2, 0.62, paintCrystal);
  }),
);
