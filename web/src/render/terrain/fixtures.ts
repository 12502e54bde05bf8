// Terrain that stands on the ground and shines by itself: toadstools, lamps and gates. Each is drawn about its cell's centre.

import { isGate, Terrain } from '../../../../shared/motion/motion.ts';
import type { Theme } from '../../../../shared/protocol/protocol.ts';
import { type Brush, type Stamp, TURN, variants } from '../art/stamp.ts';
import { edged, faded, fill, line, oval, radial, slab } from '../art/strokes.ts';
import { chartColours } from '../chart.ts';
import { INK, mix } from '../palette.ts';
import { type Look, lookOf } from './themes.ts';

/** How far above its foot a lamp burns. */
export const LAMP_HEIGHT = 0.5;

const CAP = 'M-.5 .06C-.52-.68 .52-.68 .5 .06Q.5 .2 0 .21Q-.5 .2-.5 .06Z';
const SPOTS = [
  [-0.27, -0.1, 0.085],
  [0.02, -0.3, 0.1],
  [0.29, -0.08, 0.08],
  [0, 0.04, 0.06],
] as const;

function paintToadstool(brush: Brush, { toadstool }: Look): void {
  oval(brush, '#0a0a1866', 0, 0.38, 0.42, 0.12);
  edged(brush, '#d8c8b8', INK, 0.05, 'M-.16 .1L-.21 .38Q0 .5 .21 .38L.16 .1Z');
  oval(brush, '#8a7888', 0, 0.21, 0.18, 0.07);
  const { cap } = toadstool;
  edged(brush, radial(brush, -0.14, -0.3, 0.8, cap, mix(cap, INK, 0.2), mix(cap, INK, 0.6)), INK, 0.05, CAP);
  for (const [x, y, size] of SPOTS) oval(brush, toadstool.spots, x, y, size, size * 0.78, x);
}

/** A street lamp: square and on a post, so that it is never taken for a player's lantern. */
function paintLamp(brush: Brush, { lamp }: Look): void {
  const top = -LAMP_HEIGHT;
  oval(brush, radial(brush, 0, top, 0.44, faded(lamp.light, 0.75), faded(lamp.light, 0)), 0, top, 0.44);
  oval(brush, '#0a0a1855', 0, 0.26, 0.24, 0.09);
  slab(brush, lamp.iron, -0.13, 0.14, 0.26, 0.13, 0.05);
  line(brush, lamp.iron, 0.08, `M0 .2V${top}`);
  line(brush, faded(lamp.light, 0.5), 0.02, `M-.012 .12V${top + 0.24}`);
  edged(brush, '#fff6d8', lamp.iron, 0.07, `M-.16 ${top - 0.15}h.32l-.06 .32h-.2z`);
  fill(brush, '#ffb53e', `M0 ${top - 0.1}q.12 .2 0 .22q-.12-.02 0-.22z`);
  edged(brush, lamp.hat, lamp.iron, 0.04, `M-.23 ${top - 0.15}l.23-.19 .23 .19z`);
}

/** Twins share a letter, a frame and a colour. */
const GATES = [
  { colour: chartColours().gateX, sides: 4, letter: 'M-.13-.13L.13 .13M.13-.13L-.13 .13' },
  { colour: chartColours().gateY, sides: 6, letter: 'M-.14-.16L0 0L.14-.16M0 0V.17' },
  { colour: chartColours().gateZ, sides: 24, letter: 'M-.13-.14H.13L-.13 .14H.13' },
] as const;

const gateOf = (terrain: Terrain) => GATES[terrain - Terrain.GateX] ?? GATES[0];

export function gateColour(terrain: Terrain): string {
  return gateOf(terrain).colour;
}

function paintGate(brush: Brush, terrain: Terrain, { lamp }: Look): void {
  const { colour, sides, letter } = gateOf(terrain);
  const reach = sides === 4 ? 0.54 : 0.46;
  const corners = Array.from({ length: sides }, (_, i) => {
    const angle = (i / sides) * TURN;
    return `${Math.cos(angle) * reach} ${Math.sin(angle) * reach}`;
  });
  const frame = `M${corners.join('L')}Z`;
  line(brush, lamp.iron, 0.17, frame);
  fill(brush, radial(brush, 0, 0, 0.5, '#0c0820', mix(colour, INK, 0.8), mix(colour, INK, 0.25)), frame);
  line(brush, colour, 0.06, frame);
  line(brush, '#ffffff', 0.07, letter);
}

/** Null for terrain that is painted into the ground. */
export const fixture = variants((terrain: Terrain, theme: Theme): Stamp | null => {
  const look = lookOf(theme);
  if (terrain === Terrain.Toadstool)
    return { width: 1.1, height: 1.1, paint: (b) => paintToadstool(b, look) };
  if (terrain === Terrain.Lamp) return { width: 0.9, height: 1.9, paint: (b) => paintLamp(b, look) };
  return isGate(terrain) ? { width: 1.3, height: 1.3, paint: (b) => paintGate(b, terrain, look) } : null;
});
