import type { Results, Standing } from '../../../../shared/protocol/protocol.ts';
import { TEAM_NAMES } from '../../render/palette.ts';
import { rankTeams } from '../hud/ranking.ts';
import { count, isolate, ordinal } from '../text.ts';

/** The headline of the results, as told to the player with this standing. */
export function headlineOf({ standings, teams }: Results, own: Standing | undefined): string {
  if (teams.length > 0) {
    const [first, second] = rankTeams(teams);
    if (!first || second?.place === 1) return 'It’s a tie!';
    return first.team === own?.team ? 'Your team wins!' : `${TEAM_NAMES[first.team - 1]} wins!`;
  }
  const [first, second] = standings;
  if (!first) return 'The round is over';
  if (second?.place === 1) return 'It’s a tie!';
  return first === own ? 'You win!' : `${isolate(first.name)} wins!`;
}

export function summaryOf({ team, place, score }: Standing): string {
  return team
    ? `Your team came ${ordinal(place)}, and you scored ${score}`
    : `You came ${ordinal(place)} with ${count(score, 'point')}`;
}
