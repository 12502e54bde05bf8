import { Outcome, type Results, type Standing } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { gameOf } from '../../play/game.ts';
import { teamName } from '../../render/palette.ts';
import { rankTeams } from '../hud/ranking.ts';
import { ownPartOf, verdictOf } from './verdict.ts';

/** Whether places mean anything. They do not in a round that was never played, had one team alone, or set nobody above another. */
export function isRanked({ calledOff, uncontested, outcome = Outcome.Placed }: Results): boolean {
  return !calledOff && !uncontested && outcome === Outcome.Placed;
}

/** The headline of the results, as told to the player with this standing. */
export function headlineOf(results: Results, own: Standing | undefined): string {
  const { standings, teams, calledOff, uncontested, outcome } = results;
  if (calledOff) return t('The round was called off');
  if (uncontested && outcome !== Outcome.AllLost) return t('No rivals, so nobody wins');
  if (gameOf(results)) return verdictOf(results, own);
  if (teams.length > 0) {
    const [first, second] = rankTeams(teams);
    if (!first || second?.place === 1) return t('It’s a tie!');
    return first.team === own?.team
      ? t('Your team wins!')
      : t('{name} wins!', { name: teamName(first.team) });
  }
  const [first, second] = standings;
  if (second?.place === 1) return t('It’s a tie!');
  // The room counts no win without a point.
  if (!first || first.score === 0) return t('The round is over');
  // translators: The name is a player's or a team's.
  return first !== own ? t('{name} wins!', { name: first.name }) : t('You win!');
}

/** The line under the headline. Somebody who did not play may have none. */
export function summaryOf(results: Results, own: Standing | undefined): string {
  const { calledOff, uncontested } = results;
  if (calledOff) return t('It was ended in its countdown, so nothing counts.');
  if (!own) return '';
  const game = gameOf(results);
  if (game) return ownPartOf(game, own, isRanked(results));
  const { place, score } = own;
  if (uncontested) return t('You scored {score, plural, one {# point} other {# points}}', { score });
  return own.team
    ? t(
        'Your team came {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}, and you scored {score}',
        { place, score },
      )
    : t(
        'You came {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} with {score, plural, one {# point} other {# points}}',
        { place, score },
      );
}
