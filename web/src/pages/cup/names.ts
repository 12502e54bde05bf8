// What the modes and places of a playlist are called.

import { signal } from '@preact/signals';
import type { CupRound, OfferedGame } from '../../../../shared/protocol/protocol.ts';
import { isolate, t } from '../../i18n/index.ts';
import type { MapInfo } from '../api.gen.ts';
import { api } from '../api.ts';
import { gameName } from '../game-text.ts';
import { builtInMap, savedTitle } from '../maps/words.ts';
import { LAYOUT_CHOICES } from '../room/options.gen.ts';

const savedNames = signal<Record<string, string>>({});
const asked = new Set<string>();

export function modeName(id: string, games: readonly OfferedGame[]): string {
  const offered = games.find(({ info }) => info.id === id);
  return offered ? gameName(offered.info) : id;
}

/** `place` is a layout's name or a map's id. A saved map's name is fetched, once. */
export function placeName(place: string): string {
  const known = LAYOUT_CHOICES.find(({ name }) => name === place)?.label ?? builtInMap(place)?.name;
  if (known) return t(known);
  if (!asked.has(place)) {
    asked.add(place);
    api<MapInfo>(`maps/${place}`).then(
      ({ name }) => {
        savedNames.value = { ...savedNames.value, [place]: name };
      },
      () => {},
    );
  }
  return savedTitle(savedNames.value[place]);
}

export function roundName({ game, map, layout }: CupRound, games: readonly OfferedGame[]): string {
  const place = map || (LAYOUT_CHOICES[layout]?.name ?? '');
  return `${isolate(modeName(game, games))} · ${isolate(placeName(place))}`;
}
