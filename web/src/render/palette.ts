// The colours and shapes of players, teams and items. The pages use this too, so it imports nothing heavy.

import type { Charm } from '../../../shared/protocol/protocol.ts';
import { msg, t } from '../i18n/index.ts';
import { CHARMS } from '../play/charms.gen.ts';
import { MARKINGS } from './art/markings.ts';

/** Eleven colours and eight shapes have no common factor, so every seat gets a pair of its own. */
const COLOURS = [
  '#ffc65c',
  '#ff7eab',
  '#6fe8b8',
  '#a99bff',
  '#ff8f5a',
  '#62b8ff',
  '#c5ec62',
  '#ee8cff',
  '#ff6b6b',
  '#5fe3e8',
  '#f2e8d5',
] as const;

/** Circle, triangle, square, diamond, star, heart, crescent and cross. */
const SHAPES = [
  'M.85 0A.85.85 0 1 1-.85 0A.85.85 0 1 1 .85 0Z',
  'M0-.9L.98.8H-.98Z',
  'M-.76-.76H.76V.76H-.76Z',
  'M0-1L.88 0L0 1L-.88 0Z',
  'M0-.95L.29-.3L1-.22L.47.25L.62.95L0 .6L-.62.95L-.47.25L-1-.22L-.29-.3Z',
  'M0 .92C-1.5-.1-.8-1.3 0-.48C.8-1.3 1.5-.1 0 .92Z',
  'M.1-.92A.93.93 0 1 0 .92.25A.68.68 0 0 1 .1-.92Z',
  'M-.33-.9H.33V-.33H.9V.33H.33V.9H-.33V.33H-.9V-.33H-.33Z',
] as const;

/** Team 1 is first. `make generate` copies these from the server, where /pick takes their English. */
export const TEAM_NAMES = [
  // translators: A team, named after its colour.
  msg('Amber'),
  // translators: A team, named after its colour.
  msg('Sky'),
  // translators: A team, named after its colour.
  msg('Rose'),
  // translators: A team, named after its colour.
  msg('Mint'),
] as const;
const TEAM_COLOURS = [COLOURS[0], COLOURS[5], COLOURS[1], COLOURS[2]] as const;

/** By the number that the emote command takes. */
export const EMOTES = ['👋', '😄', '😮', '😭', '😈', '❤️', '👍', '🔥'] as const;
export const EMOTE_NAMES = [
  // translators: The name of an emoji.
  msg('Wave'),
  // translators: The name of an emoji.
  msg('Laugh'),
  // translators: The name of an emoji.
  msg('Gasp'),
  // translators: The name of an emoji.
  msg('Cry'),
  // translators: The name of an emoji.
  msg('Mischief'),
  // translators: The name of an emoji.
  msg('Love'),
  // translators: The name of an emoji.
  msg('Thumbs up'),
  // translators: The name of an emoji.
  msg('Fire'),
] as const;

/** By `Member.look`. An unknown look is drawn as the first. */
export const LOOK_NAMES = [
  // translators: A look that a lantern can wear.
  msg('Paper'),
  // translators: A look that a lantern can wear.
  msg('Festival'),
  // translators: A look that a lantern can wear.
  msg('Sprout'),
  // translators: A look that a lantern can wear.
  msg('Kitten'),
  // translators: A look that a lantern can wear.
  msg('Pumpkin'),
  // translators: A look that a lantern can wear.
  msg('Toadstool'),
  // translators: A look that a lantern can wear.
  msg('Pagoda'),
  // translators: A look that a lantern can wear.
  msg('Wizard'),
] as const;

/** The colours of things that belong to nobody. */
export const INK = '#1d1530';
export const NIGHT = '#0b1020';
export const SPARK = '#ffd98a';
export const GOLD = '#ffb52e';
export const BEACON = '#7fe6ff';
export const DANGER = '#ff5d6c';

/** A charm that this page does not know has a spark's colour. */
export function charmColour(charm: Charm): string {
  return CHARMS.get(charm)?.colour ?? SPARK;
}

/** In the current language. Teams count from 1. */
export function teamName(team: number): string {
  const label = TEAM_NAMES[team - 1];
  return label ? t(label) : '';
}

/** Teams count from 1. */
export function teamColour(team: number): string {
  return TEAM_COLOURS[team - 1] ?? COLOURS[0];
}

export function colourOf({ slot, team }: { slot: number; team: number }): string {
  return team > 0 ? teamColour(team) : (COLOURS[slot % COLOURS.length] ?? COLOURS[0]);
}

/** SVG path data in a box from -1 to 1. A team shares its shape, as it does its colour. */
export function shapeOf({ slot, team = 0 }: { slot: number; team?: number }): string {
  return SHAPES[(team > 0 ? team - 1 : slot) % SHAPES.length] ?? SHAPES[0];
}

/** The shape that hangs from a lantern. It is the player's own in a team too. */
export function pendantOf({ slot }: { slot: number }): string {
  return shapeOf({ slot });
}

/** Seven markings and eight pendants have no common factor, so no two lanterns look alike even without colour. */
export function markingOf({ slot }: { slot: number }): string {
  return MARKINGS[slot % MARKINGS.length] ?? '';
}

/** The colour `share` of the way from one six-digit hex colour to another. */
export function mix(from: string, to: string, share: number): string {
  const channel = (at: number) => {
    const [a, b] = [Number.parseInt(from.slice(at, at + 2), 16), Number.parseInt(to.slice(at, at + 2), 16)];
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, '0');
  };
  return `#${channel(1)}${channel(3)}${channel(5)}`;
}
