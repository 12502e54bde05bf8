import { type GameInfo, type Standing, Win } from '../../../../shared/protocol/protocol.ts';
import { msg, t } from '../../i18n/index.ts';
import { scoresSparks } from '../../play/game.ts';
import { columnText, scoreColumns } from '../game-text.ts';

export interface Award {
  title: string;
  /** More than one when they tie. */
  winners: Standing[];
  feat: string;
}

const AWARDS = [
  {
    // translators: An award, for knocking the most sparks out of other lanterns.
    title: msg('Most stolen'),
    field: 'stolen',
    // translators: Under an award. The amount is of sparks.
    feat: msg('{amount} knocked loose'),
  },
  {
    // translators: An award, for banking the most sparks.
    title: msg('Best banker'),
    field: 'banked',
    // translators: Under an award. The amount is of sparks.
    feat: msg('{amount} banked'),
  },
  {
    // translators: An award, for defeating the most moths.
    title: msg('Moth slayer'),
    field: 'moths',
    feat: msg('{amount, plural, one {# moth} other {# moths}}'),
  },
] as const;

const MOST_AWARDS = 3;

/** An award that nobody did anything for is not given. A mode's are for its columns, in place of banking and moths. */
export function awardsOf(standings: readonly Standing[], game: GameInfo | null = null): Award[] {
  const award = (
    title: string,
    amountOf: (standing: Standing) => number,
    featOf: (amount: number) => string,
  ) => {
    const best = Math.max(0, ...standings.map(amountOf));
    const winners = standings.filter((standing) => amountOf(standing) === best);
    return best > 0 ? [{ title, winners, feat: featOf(best) }] : [];
  };
  // Where players are placed one by one, the podium has said who led the first column.
  const onPodium = game?.win !== Win.Together && standings.every(({ team }) => team === 0);
  const forColumns = scoreColumns(game).flatMap(({ label }, index) =>
    index === 0 && (onPodium || !game)
      ? []
      : award(
          label,
          ({ columns }) => columns?.[index] ?? 0,
          (amount) => columnText(game, amount, index),
        ),
  );
  const usual = AWARDS.filter(({ field }) => field === 'stolen' || scoresSparks(game)).flatMap(
    ({ title, field, feat }) =>
      award(
        t(title),
        (standing) => standing[field],
        (amount) => t(feat, { amount }),
      ),
  );
  return [...forColumns, ...usual].slice(0, MOST_AWARDS);
}
