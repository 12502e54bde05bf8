import type { Grid } from '../../../../shared/motion/motion.ts';
import { Terrain } from '../../../../shared/motion/motion.ts';
import { Theme } from '../../../../shared/protocol/protocol.ts';
import { SIGNS, THEMES } from '../../play/terrain.gen.ts';

const BY_SIGN = new Map(SIGNS.map((row) => [row.sign, row]));

/** The row of the table of terrain for a character of a map's text. */
export function signOf(character = '') {
  return BY_SIGN.get(character);
}

export function gridOf(rows: readonly string[]): Grid {
  const signs = [...rows.join('')];
  return {
    width: rows[0]?.length ?? 0,
    height: rows.length,
    cells: Uint8Array.from(signs, (sign) => Number(sign === '#')),
    terrain: Uint8Array.from(signs, (sign) => signOf(sign)?.terrain ?? Terrain.Ground),
  };
}

export function themeOf(name: string): Theme {
  return Object.values(Theme).find((theme) => THEMES[theme] === name) ?? Theme.Garden;
}
