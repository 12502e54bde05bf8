// Draws a sheet as a picture to post: the winners' lanterns, the headline and the first places.

import { fontStack } from '../../i18n/font.ts';
import { formatNumber, isolate, msg, t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import { colourOf, NIGHT, SPARK, shapeOf } from '../../render/palette.ts';
import { lanternPicture } from '../../render/pictures.ts';
import type { Sheet, SheetLine } from '../api.gen.ts';
import { api } from '../api.ts';
import { saveFile } from '../parts/save-file.ts';
import { ShownError } from '../problem.ts';
import { apiPathOf, cellOf, factsOf, headlineOf, nameOf } from './words.ts';

const WIDTH = 1080;
const MARGIN = 60;
const TABLE_TOP = 500;
const ROW = 68;
const COLUMN = 140;
const FOOTER = 130;
const MOST_ROWS = 10;
const MOST_COLUMNS = 4;
const MOST_LANTERNS = 4;
const LANTERN = 260;
const TEXT = '#fdf3df';
const QUIET = '#aeb7e0';

export async function savePicture(of: Sheet | Pick<Sheet, 'kind' | 'id'>): Promise<void> {
  const sheet = 'standings' in of ? of : await api<Sheet>(apiPathOf(of));
  const canvas = await draw(sheet);
  const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!picture) throw new ShownError(msg('This browser could not make the picture.'));
  saveFile(picture, `glimwick-${sheet.kind}-${sheet.id.slice(0, 8)}.png`);
}

async function draw(sheet: Sheet): Promise<HTMLCanvasElement> {
  const lines = sheet.standings.slice(0, MOST_ROWS);
  const [headline, facts] = [headlineOf(sheet), factsOf(sheet).map(isolate).join(' · ')];
  // A canvas does not wait for a font's letters. If they do not come, it has the system's.
  await document.fonts
    .load(`600 32px ${fontStack.value}`, headline + facts + lines.map(nameOf))
    .catch(() => {});

  const canvas = document.createElement('canvas');
  canvas.width = WIDTH;
  canvas.height = TABLE_TOP + lines.length * ROW + FOOTER;
  const pen = new Pen(canvas);
  const winners = sheet.standings.filter(({ won }) => won);
  pen.backdrop();
  await pen.lanterns(winners.length > 0 ? winners : lines, winners.length > 0);
  const across = { align: 'center', width: WIDTH - 2 * MARGIN } as const;
  pen.write(headline, WIDTH / 2, 330, { ...across, size: 72, colour: SPARK });
  pen.write(facts, WIDTH / 2, 398, { ...across, size: 28, colour: QUIET });
  drawTable(pen, sheet, lines);

  const foot = canvas.height - FOOTER / 2;
  const more = sheet.standings.length - lines.length;
  // translators: Under the first places in a picture of results. It counts the players who are not listed.
  if (more > 0)
    pen.write(t('{more, plural, one {and # more} other {and # more}}', { more }), MARGIN, foot, {});
  // untranslated: the game's name
  pen.write('Glimwick', WIDTH - MARGIN, foot, { align: 'end', size: 40, colour: SPARK });
  return canvas;
}

function drawTable(pen: Pen, sheet: Sheet, lines: SheetLine[]): void {
  const columns = sheet.columns.slice(0, MOST_COLUMNS);
  const edgeOf = (index: number) => WIDTH - MARGIN - 20 - (columns.length - 1 - index) * COLUMN;
  const cell = { align: 'end', width: COLUMN - 12 } as const;
  columns.forEach(({ label }, index) => {
    pen.write(serverText(label), edgeOf(index), TABLE_TOP - 26, { ...cell, size: 24, colour: QUIET });
  });
  lines.forEach((line, row) => {
    const y = TABLE_TOP + (row + 0.5) * ROW;
    const colour = line.won ? SPARK : TEXT;
    const name = line.bot ? `${isolate(nameOf(line))} · ${t('bot')}` : isolate(nameOf(line));
    pen.band(y, line.won);
    pen.write(formatNumber(line.place), MARGIN + 40, y, { align: 'center', colour: QUIET });
    pen.badge(line, MARGIN + 100, y);
    pen.write(name, MARGIN + 132, y, { colour, width: edgeOf(0) - COLUMN - MARGIN - 132 });
    columns.forEach((column, index) => {
      pen.write(cellOf(line, column, index), edgeOf(index), y, { ...cell, colour: index ? QUIET : colour });
    });
  });
}

interface Style {
  size?: number;
  colour?: string;
  align?: CanvasTextAlign;
  /** Text that is wider is made smaller, and at last narrower. */
  width?: number;
}

/** Its x runs in the direction of the reader's language. */
class Pen {
  readonly #brush: CanvasRenderingContext2D;

  constructor(canvas: HTMLCanvasElement) {
    this.#brush = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.#brush.direction = document.dir === 'rtl' ? 'rtl' : 'ltr';
    this.#brush.textBaseline = 'middle';
  }

  #across(x: number): number {
    return this.#brush.direction === 'rtl' ? WIDTH - x : x;
  }

  backdrop(): void {
    const brush = this.#brush;
    const light = brush.createRadialGradient(WIDTH / 2, 160, 0, WIDTH / 2, 160, WIDTH * 0.7);
    light.addColorStop(0, '#2f3970');
    light.addColorStop(1, NIGHT);
    brush.fillStyle = light;
    brush.fillRect(0, 0, WIDTH, brush.canvas.height);
  }

  async lanterns(lines: SheetLine[], happy: boolean): Promise<void> {
    const shown = lines.slice(0, MOST_LANTERNS);
    for (const [index, line] of shown.entries()) {
      const image = new Image();
      image.src = lanternPicture(line, happy ? 'happy' : 'calm');
      await image.decode();
      const x = WIDTH / 2 + (index - (shown.length - 1) / 2) * LANTERN * 0.8;
      this.#brush.drawImage(image, this.#across(x) - LANTERN / 2, 24, LANTERN, LANTERN);
    }
  }

  band(y: number, lit: boolean): void {
    this.#brush.fillStyle = lit ? 'rgb(255 200 97 / 0.16)' : 'rgb(160 175 255 / 0.08)';
    this.#brush.fillRect(MARGIN, y - ROW / 2 + 3, WIDTH - 2 * MARGIN, ROW - 6);
  }

  badge(line: SheetLine, x: number, y: number): void {
    const brush = this.#brush;
    brush.setTransform(16, 0, 0, 16, this.#across(x), y);
    brush.fillStyle = colourOf(line);
    brush.fill(new Path2D(shapeOf(line)));
    brush.resetTransform();
  }

  write(
    text: string,
    x: number,
    y: number,
    { size = 34, colour = TEXT, align = 'start', width = WIDTH }: Style,
  ) {
    const brush = this.#brush;
    brush.font = `600 ${size}px ${fontStack.value}`;
    const shrink = Math.max(0.6, Math.min(1, width / brush.measureText(text).width));
    brush.font = `600 ${size * shrink}px ${fontStack.value}`;
    brush.fillStyle = colour;
    brush.textAlign = align;
    brush.fillText(text, this.#across(x), y, width);
  }
}
