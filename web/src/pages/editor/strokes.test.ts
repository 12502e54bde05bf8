import { expect, test } from 'vitest';
import { isDrawing, newDrawing, resized } from './drawing.ts';
import { drawn } from './strokes.ts';

/** A drawing from its inner rows, and back. */
const walled = (...rows: string[]) => {
  const wall = '#'.repeat(rows[0].length + 2);
  return { ...newDrawing(), rows: [wall, ...rows.map((row) => `#${row}#`), wall] };
};
const inner = ({ rows }) =>
  rows
    .slice(1, -1)
    .map((row) => row.slice(1, -1))
    .join(' ');
const LAWN = walled('....', '....', '....', '....');
const draw = (tool, sign, symmetry, path, on = LAWN) =>
  inner(drawn(on, { tool, sign, symmetry, path: path.map(([col, row]) => ({ col, row })) }));

test('each tool covers its cells, whichever way it is dragged', () => {
  const path = [
    [4, 3],
    [1, 3],
    [1, 1],
  ];
  expect(draw('brush', '~', 'none', path)).toBe('~... ~... ~~~~ ....');
  expect(draw('line', '~', 'none', path)).toBe('~... .~~. ...~ ....');
  expect(draw('box', '~', 'none', path)).toBe('~~~~ ~..~ ~~~~ ....');
  expect(draw('block', '~', 'none', path)).toBe('~~~~ ~~~~ ~~~~ ....');
});

test('a fill neither leaks through a corner nor runs along the outer hedge', () => {
  expect(draw('fill', '~', 'none', [[1, 1]], walled('.#.', '#..', '..#'))).toBe('~#. #.. ..#');
  expect(draw('fill', '~', 'none', [[2, 1]], walled('.#.', '#..', '..#'))).toBe('.~. #.. ..#');
});

test('a beacon that is dragged is put down once', () => {
  expect(
    draw('brush', 'B', 'none', [
      [1, 1],
      [3, 1],
    ]),
  ).toBe('..B. .... .... ....');
});

test('symmetry gives each team a start, with teams 1 and 2 facing', () => {
  expect(draw('brush', '1', 'across', [[2, 1]])).toBe('.12. .... .... ....');
  expect(draw('brush', '4', 'down', [[2, 1]])).toBe('.4.. .... .... .3..');
  expect(draw('brush', '1', 'both', [[1, 1]])).toBe('1..3 .... .... 4..2');
  expect(draw('brush', '1', 'quarter', [[2, 1]])).toBe('.1.. ...3 4... ..2.');
  expect(draw('brush', '3', 'quarter', [[4, 2]])).toBe('.1.. ...3 4... ..2.');
  expect(draw('brush', '1', 'quarter', [[1, 1]], walled('...', '...'))).toBe('1.. ..2');
});

test('symmetry makes gates in pairs', () => {
  expect(
    draw('line', 'X', 'half', [
      [3, 3],
      [1, 1],
    ]),
  ).toBe('X... .... .... ...X');
  expect(draw('brush', 'X', 'both', [[1, 1]])).toBe('X..Y .... .... Y..X');
  expect(draw('brush', 'X', 'both', [[2, 1]], walled('...', '...', '...'))).toBe('.X. ... .X.');
  expect(draw('brush', 'Z', 'both', [[1, 1]], walled('.X.', 'Y.Y', '.X.'))).toBe('ZX. Y.Y .XZ');
});

test('resizing keeps the middle and the outer hedge', () => {
  const small = walled('~B');
  expect(resized(small, { width: 6, height: 5 })).toEqual(walled('....', '.~B.', '....'));
  expect(resized(resized(small, { width: 9, height: 8 }), { width: 4, height: 3 })).toEqual(small);
});

test('a stored drawing that is damaged is not opened', () => {
  const good = newDrawing();
  const rows = (last) => ({ ...good, rows: [...good.rows, last] });
  expect(
    [good, null, { ...good, theme: 'moon' }, rows('#'), rows('?'.repeat(25)), rows(7)].filter(isDrawing),
  ).toEqual([good]);
});
