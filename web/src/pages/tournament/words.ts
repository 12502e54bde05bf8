// What a tournament's parts are called, in the reader's language.

import { formatClock, isolate, t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import type { Tournament, TournamentSettings } from '../api.gen.ts';
import { builtInMap, savedTitle } from '../maps/words.ts';
import { LAYOUT_CHOICES } from '../room/options.gen.ts';

/** An entrant's colour and shape on the tournament's pages, as its results have them. */
const SLOTS = 32;

export function entrantOf({ entrants }: Tournament, number: number) {
  const found = entrants.find((each) => each.number === number);
  // translators: In a table of results, in place of the name of somebody who has deleted their profile.
  return {
    name: found?.name || t('(deleted)'),
    removed: !!found?.removed,
    slot: (number - 1) % SLOTS,
    team: 0,
  };
}

/** `stage` is from 0. */
export function stageName({ stages }: Tournament, stage: number): string {
  // translators: The last round of a tournament.
  return stages[stage]?.heats.length === 1 ? t('Final') : t('Stage {number}', { number: stage + 1 });
}

export function placeName({ map, layout }: TournamentSettings, mapName: string | undefined): string {
  const named = map
    ? builtInMap(map)?.name
    : (LAYOUT_CHOICES.find(({ name }) => name === layout) ?? LAYOUT_CHOICES[0])?.label;
  return named ? t(named) : savedTitle(mapName);
}

export function factsOf({ gameName, mapName, settings }: Tournament): string {
  const { heatSize: size, advance: count } = settings;
  return [
    isolate(serverText(gameName)),
    isolate(placeName(settings, mapName)),
    formatClock(settings.roundSeconds),
    // translators: A heat is one round of a tournament, between some of its players.
    t('Heats of up to {size}, from which {count, plural, one {# goes} other {# go}} on', { size, count }),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** How many heats each stage has, if everybody comes. */
export function heatsByStage(people: number, heatSize: number, advance: number): number[] {
  const stages = [];
  for (let left = people; left > 1; ) {
    const heats = Math.ceil(left / heatSize);
    stages.push(heats);
    const places = (size: number) => Math.max(Math.min(advance, size - 1), 1);
    const [size, larger] = [Math.floor(left / heats), left % heats];
    left = heats === 1 ? 1 : larger * places(size + 1) + (heats - larger) * places(size);
  }
  return stages;
}
