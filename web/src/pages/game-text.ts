// The words and numbers that a mode declares, in the reader's language.

import { ColumnUnit, type GameInfo, type OfferedGame } from '../../../shared/protocol/protocol.ts';
import { formatClock, formatNumber, t } from '../i18n/index.ts';
import { ruleName } from '../i18n/server.ts';

/** The id of the game that has no script. The page has its own words for it. */
export const SPARKS = 'sparks';

type Declared = Pick<GameInfo, 'script'>;

/** A name, a goal or a label of a mode. */
export function gameText({ script }: Declared, text: string): string {
  return ruleName({ name: text, script });
}

export function gameName(game: (Declared & Pick<GameInfo, 'id' | 'name'>) | null | undefined): string {
  // translators: The name of the usual mode, in which sparks are gathered and banked.
  return game && game.id !== SPARKS ? gameText(game, game.name) : t('Sparks');
}

export function gameGoal(game: Declared & Pick<GameInfo, 'id' | 'goal'>): string {
  return game.id === SPARKS ? t('Gather sparks, steal more, and bank the most.') : gameText(game, game.goal);
}

export function gameDescription({ info, description }: OfferedGame): string {
  return info.id === SPARKS
    ? t('Your score is carried, visible and stealable. Whoever has the most when the clock runs out wins.')
    : gameText(info, description);
}

/** A number in a column of the scoreboard. The first column is the score, and Sparks has no other. */
export function columnText(game: GameInfo | null, value: number, column = 0): string {
  return game?.columns[column]?.unit === ColumnUnit.Seconds ? formatClock(value) : formatNumber(value);
}

export interface Scored {
  score: number;
  columns?: readonly number[];
}

export interface ScoreColumn {
  label: string;
  textOf: (row: Scored) => string;
}

/** The scoreboard's columns. */
export function scoreColumns(game: GameInfo | null): ScoreColumn[] {
  // translators: A noun, over a narrow column.
  if (!game) return [{ label: t('Score'), textOf: ({ score }) => formatNumber(score) }];
  return game.columns.map(({ id, label }, index) => ({
    label: id === 'score' && label === 'Score' ? t('Score') : gameText(game, label),
    textOf: ({ columns }) => columnText(game, columns?.[index] ?? 0, index),
  }));
}
