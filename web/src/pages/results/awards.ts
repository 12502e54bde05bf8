import type { Standing } from '../../../../shared/protocol/protocol.ts';
import { count } from '../text.ts';

export interface Award {
  title: string;
  /** More than one when they tie. */
  winners: Standing[];
  feat: string;
}

const AWARDS = [
  { title: 'Most stolen', field: 'stolen', feat: (amount: number) => `${amount} knocked loose` },
  { title: 'Best banker', field: 'banked', feat: (amount: number) => `${amount} banked` },
  { title: 'Moth slayer', field: 'moths', feat: (amount: number) => count(amount, 'moth') },
] as const;

/** An award that nobody did anything for is not given. */
export function awardsOf(standings: readonly Standing[]): Award[] {
  return AWARDS.flatMap(({ title, field, feat }) => {
    const best = Math.max(0, ...standings.map((standing) => standing[field]));
    const winners = standings.filter((standing) => standing[field] === best);
    return best > 0 ? [{ title, winners, feat: feat(best) }] : [];
  });
}
