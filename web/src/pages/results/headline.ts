import type { Results, Standing } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { teamName } from '../../render/palette.ts';
import { rankTeams } from '../hud/ranking.ts';

/** Whether places mean anything. They do not in a round that was never played, or had one team alone. */
export function isRanked({ calledOff, uncontested }: Results): boolean {
  return !calledOff && !uncontested;
}

/** The headline of the results, as told to the player with this standing. */
export function headlineOf(
  { standings, teams, calledOff, uncontested }: Results,
  own: Standing | undefined,
): string {
  if (calledOff) return t('The round was called off');
  if (uncontested) return t('No rivals, so nobody wins');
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
export function summaryOf({ calledOff, uncontested }: Results, own: Standing | undefined): string {
  if (calledOff) return t('It was ended in its countdown, so nothing counts.');
  if (!own) return '';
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
