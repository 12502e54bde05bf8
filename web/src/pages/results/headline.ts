import type { Results, Standing } from '../../../../shared/protocol/protocol.ts';
import { TEAM_NAMES } from '../../render/palette.ts';
import { rankTeams } from '../hud/ranking.ts';
import { count, isolate, ordinal } from '../text.ts';

/** Whether places mean anything. They do not in a round that was never played, or had one team alone. */
export function isRanked({ calledOff, uncontested }: Results): boolean {
  return !calledOff && !uncontested;
}

/** The headline of the results, as told to the player with this standing. */
export function headlineOf(
  { standings, teams, calledOff, uncontested }: Results,
  own: Standing | undefined,
): string {
  if (calledOff) return 'The round was called off';
  if (uncontested) return 'No rivals, so nobody wins';
  if (teams.length > 0) {
    const [first, second] = rankTeams(teams);
    if (!first || second?.place === 1) return 'It’s a tie!';
    return first.team === own?.team ? 'Your team wins!' : `${TEAM_NAMES[first.team - 1]} wins!`;
  }
  const [first, second] = standings;
  if (second?.place === 1) return 'It’s a tie!';
  // The room counts no win without a point.
  if (!first || first.score === 0) return 'The round is over';
  return first === own ? 'You win!' : `${isolate(first.name)} wins!`;
}

/** The line under the headline. Somebody who did not play may have none. */
export function summaryOf({ calledOff, uncontested }: Results, own: Standing | undefined): string {
  if (calledOff) return 'It was ended in its countdown, so nothing counts.';
  if (!own) return '';
  if (uncontested) return `You scored ${count(own.score, 'point')}`;
  return own.team
    ? `Your team came ${ordinal(own.place)}, and you scored ${own.score}`
    : `You came ${ordinal(own.place)} with ${count(own.score, 'point')}`;
}
