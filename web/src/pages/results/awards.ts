import type { Standing } from '../../../../shared/protocol/protocol.ts';
import { msg, t } from '../../i18n/index.ts';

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

/** An award that nobody did anything for is not given. */
export function awardsOf(standings: readonly Standing[]): Award[] {
  return AWARDS.flatMap(({ title, field, feat }) => {
    const best = Math.max(0, ...standings.map((standing) => standing[field]));
    const winners = standings.filter((standing) => standing[field] === best);
    return best > 0 ? [{ title: t(title), winners, feat: t(feat, { amount: best }) }] : [];
  });
}
