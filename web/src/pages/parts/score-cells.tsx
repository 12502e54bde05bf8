// The scoreboard's columns in a table. A phone has room for the first two.

import type { ScoreColumn, Scored } from '../game-text.ts';

const classOf = (index: number) => (index > 1 ? 'number wide-only' : 'number');

export function ScoreHeads({ columns }: { columns: readonly ScoreColumn[] }) {
  return columns.map(({ label }, index) => (
    <th key={index} class={`${classOf(index)} score-head`}>
      {label}
    </th>
  ));
}

export function ScoreCells({ columns, of }: { columns: readonly ScoreColumn[]; of: Scored }) {
  return columns.map(({ textOf }, index) => {
    const Cell = index === 0 ? 'th' : 'td';
    return (
      <Cell key={index} class={classOf(index)}>
        {textOf(of)}
      </Cell>
    );
  });
}
