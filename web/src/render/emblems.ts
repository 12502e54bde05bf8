// A mode's emblems and tints. The pages use this too, so it imports nothing heavy.

import { Emblem, type Role } from '../../../shared/protocol/protocol.ts';
import { type Message, msg } from '../i18n/index.ts';
import { mix, teamColour } from './palette.ts';

/** `outline` is filled, and `detail` is drawn on it in ink. Both are SVG path data in a box from -1 to 1. */
interface Picture {
  name: Message;
  colour: string;
  outline: string;
  detail: string;
}

const STAR: Picture = {
  // translators: The name of a small picture.
  name: msg('Star'),
  colour: '#fff0a8',
  outline: 'M0-.86L.27-.3L.88-.21L.44 .22L.54 .82L0 .54L-.54 .82L-.44 .22L-.88-.21L-.27-.3Z',
  detail: 'M-.15 0V.12M.15 0V.12',
};

const PICTURES: Readonly<Record<Emblem, Picture>> = {
  [Emblem.None]: STAR,
  [Emblem.Star]: STAR,
  [Emblem.Flame]: {
    // translators: The name of a small picture.
    name: msg('Flame'),
    colour: '#ff9a4d',
    outline:
      'M.06-.9C.12-.45 .66-.25 .66 .25A.66 .62 0 0 1-.66 .25Q-.66-.12-.42-.42Q-.36-.2-.22-.14Q-.3-.62 .06-.9Z',
    detail: 'M0 .1Q.26 .32 .22 .46A.23 .2 0 0 1-.22 .46Q-.24 .3 0 .1Z',
  },
  [Emblem.Crown]: {
    // translators: The name of a small picture.
    name: msg('Crown'),
    colour: '#ffd24d',
    outline: 'M-.68 .62L-.86-.46L-.38-.06L0-.72L.38-.06L.86-.46L.68 .62Z',
    detail: 'M-.5 .34H.5',
  },
  [Emblem.Key]: {
    // translators: The name of a small picture: a key to a door.
    name: msg('Key'),
    colour: '#ffd98a',
    outline: 'M-.14-.02A.44 .44 0 1 1 .14-.02V.28H.46V.48H.14V.64H.52V.86H-.14Z',
    detail: 'M.13-.44A.13 .13 0 1 1-.13-.44A.13 .13 0 1 1 .13-.44',
  },
  [Emblem.Shield]: {
    // translators: The name of a small picture.
    name: msg('Shield'),
    colour: '#9fd4ff',
    outline: 'M0-.84Q.34-.6 .72-.6Q.8 .46 0 .88Q-.8 .46-.72-.6Q-.34-.6 0-.84Z',
    detail: 'M0-.46V.5M-.38-.1H.38',
  },
  [Emblem.Snuffer]: {
    // translators: The name of a small picture: the cone that puts out a candle.
    name: msg('Snuffer'),
    colour: '#cfc6f5',
    outline: 'M-.24-.62L-.1-.34L.8-.84L.9-.66L0-.14L.4 .66Q-.24 .92-.88 .66Z',
    detail: 'M-.58 .42Q-.24 .54 .1 .42',
  },
};

export function pictureOf(emblem: Emblem): Picture {
  return PICTURES[emblem];
}

/** A thing has its team's colour, or else its emblem's. */
export function thingColour({ emblem, team }: { emblem: Emblem; team: number }): string {
  return team > 0 ? teamColour(team) : PICTURES[emblem].colour;
}

/**
 * The colour that a mode has given a lantern. It is rounded, since art is kept for each colour,
 * and lightened, since a black lantern would be lost in the night.
 */
export function tintOf(role: Role | undefined): string | undefined {
  if (!role?.tint) return undefined;
  return mix(`#${((role.tint & 0xf0f0f0) | 0x080808).toString(16).padStart(6, '0')}`, '#ffffff', 0.15);
}
