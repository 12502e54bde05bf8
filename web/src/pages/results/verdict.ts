// The words for how a mode's round came out. headline.ts has those for Sparks.

import { type GameInfo, Outcome, type Results, type Standing } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import { teamName } from '../../render/palette.ts';
import { scoreColumns } from '../game-text.ts';

type Line = Pick<Standing, 'name' | 'team' | 'won'>;

export function verdictOf(
  { standings, outcome }: { standings: Line[]; outcome?: Outcome },
  own?: Line,
): string {
  if (outcome === Outcome.AllWon) return t('Everybody wins!');
  if (outcome === Outcome.AllLost) return t('The round is lost');
  const winners = standings.filter(({ won }) => won);
  const [first, second] = winners;
  if (!first) return t('No winner this time');
  const { team } = first;
  if (team > 0 && standings.every((standing) => !!standing.won === (standing.team === team)))
    return team === own?.team ? t('Your team wins!') : t('{name} wins!', { name: teamName(team) });
  if (!second) return first === own ? t('You win!') : t('{name} wins!', { name: first.name });
  if (own?.won) return t('You share the win!');
  return t('{count, plural, one {# player shares} other {# players share}} the win', {
    count: winners.length,
  });
}

/** Why the mode ended the round, if it said. */
export function reasonOf({ reason = '', reasonParts, calledOff }: Results): string {
  return calledOff ? '' : serverText({ text: reason, parts: reasonParts });
}

/** A player's place, if places mean anything, and their number in the first column. */
export function ownPartOf(game: GameInfo, own: Standing, ranked: boolean): string {
  const { place } = own;
  const [first] = scoreColumns(game);
  const placed = own.team
    ? t('Your team came {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}', { place })
    : t('You came {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}', { place });
  // translators: A column of a mode's scoreboard and the player's number in it, such as “Captures: 2”.
  const score = first && t('{column}: {value}', { column: first.label, value: first.textOf(own) });
  return [ranked && placed, score].filter(Boolean).join(' · ');
}
