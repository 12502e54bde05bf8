// What a sheet says in the reader's language. The page and the picture both show these.

import { Outcome } from '../../../../shared/protocol/protocol.ts';
import { formatClock, formatDate, formatNumber, t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import type { Sheet, SheetColumn, SheetLine } from '../api.gen.ts';
import { verdictOf } from '../results/verdict.ts';

const TOGETHER: Record<string, Outcome> = { allWon: Outcome.AllWon, allLost: Outcome.AllLost };

export function nameOf({ name }: SheetLine): string {
  // translators: In a table of results, in place of the name of somebody who has deleted their profile.
  return name || t('(deleted)');
}

export function headlineOf({ finished, outcome, standings }: Sheet): string {
  if (!finished) return t('Standings so far');
  return verdictOf({
    outcome: TOGETHER[outcome ?? ''] ?? Outcome.Placed,
    standings: standings.map((line) => ({ ...line, name: nameOf(line) })),
  });
}

/** What was played, where and when. */
export function factsOf({ title, game, map, seconds, endedAt }: Sheet): string[] {
  const when = formatDate(endedAt, { dateStyle: 'medium', timeStyle: 'short' });
  return [title, game && serverText(game.name), map, seconds && formatClock(seconds), when].filter(
    (fact): fact is string => !!fact,
  );
}

export function cellOf({ values, score }: SheetLine, column: SheetColumn, index: number): string {
  const value = values?.[column.id] ?? (index === 0 ? score : undefined);
  if (value === undefined) return '–';
  return column.unit === 'seconds' ? formatClock(value) : formatNumber(value);
}

/** The path of a sheet's JSON, below api/. */
export function apiPathOf({ kind, id }: Pick<Sheet, 'kind' | 'id'>): string {
  return `${kind}s/${id}`;
}
