// What maps are called, and said to suit.

import { t } from '../../i18n/index.ts';
import { BUILT_IN_MAPS } from '../../play/maps.gen.ts';

export function builtInMap(id: string) {
  return BUILT_IN_MAPS.find((map) => map.id === id);
}

export function savedTitle(name: string | undefined): string {
  return name || t('Untitled map');
}

/** What is generated has no limits, as it is made to fit. */
export function suitsText({ fewestPlayers = 0, mostPlayers = 0 }): string {
  if (!mostPlayers) return t('Any number of players');
  return fewestPlayers === mostPlayers
    ? t('{count, plural, one {# player} other {# players}}', { count: mostPlayers })
    : t('{fewest} to {most} players', { fewest: fewestPlayers, most: mostPlayers });
}
