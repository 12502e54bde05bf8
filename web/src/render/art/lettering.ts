// Text on the overlay, in its pixels.

import { fontStack } from '../../i18n/font.ts';
import { language } from '../../i18n/index.ts';
import { INK } from '../palette.ts';
import { ellipsize } from './ellipsis.ts';
import { type Brush, newBrush, type Stamp, variants } from './stamp.ts';
import { edged, fill, placed, slab } from './strokes.ts';

const CREAM = '#fff6e3';
const TAG_SIZE = 14;
const NOTE_SIZE = 11;
/** Wider text is cut, and ends in an ellipsis. */
const MAX_NAME_WIDTH = 150;
const MAX_WORDS_WIDTH = 320;

function font(size: number): string {
  return `600 ${size}px ${fontStack.value}`;
}

/** The font has a face for each script, which is fetched when it is first needed. These have arrived. */
const loadedFaces = new Set<FontFace>();

/** Changes when text must be measured and drawn again: a face has arrived, or the language is another. */
export function letteringKey(): string {
  return `${loadedFaces.size} ${language.value.tag}`;
}

/** It waits on a promise, since Safari does not reliably fire `loadingdone`. A face that fails leaves the fallback font. */
export async function loadFontFor(text: string): Promise<void> {
  for (const face of await document.fonts.load(font(TAG_SIZE), text).catch(() => [])) loadedFaces.add(face);
}

let ruler: Brush | undefined;

function measure(text: string, size: number): number {
  ruler ??= newBrush(1, 1);
  ruler.font = font(size);
  return ruler.measureText(text).width;
}

/** As much of a text as fits a width, and how wide that is. */
function fitText(text: string, size: number, most: number): { text: string; width: number } {
  loadFontFor(text);
  const shown = ellipsize(text, (candidate) => measure(candidate, size) <= most);
  return { text: shown, width: measure(shown, size) };
}

function write(brush: Brush, text: string, x: number, size: number, colour: string): void {
  brush.font = font(size);
  brush.direction = language.value.dir ?? 'ltr';
  brush.textAlign = 'center';
  brush.strokeStyle = INK;
  brush.lineWidth = 2 + size / 8;
  brush.fillStyle = colour;
  if (colour !== INK) brush.strokeText(text, x, size * 0.35);
  brush.fillText(text, x, size * 0.35);
}

export function words(text: string, size: number, colour: string): Stamp {
  const fitted = fitText(text, size, MAX_WORDS_WIDTH);
  return {
    width: fitted.width + 8,
    height: size * 1.7,
    paint: (brush) => write(brush, fitted.text, 0, size, colour),
  };
}

/** Numbers change all the time, so they are put together from these. */
export const digit = variants(
  (character: string, size: number, colour: string): Stamp => ({
    width: size + 4,
    height: size + 6,
    paint: (brush) => write(brush, character, 0, size, colour),
  }),
);

/** A shape, a name and perhaps a small note such as "bot". With the colour of a `plate`, they are dark on that. */
export function nameTag(name: string, note: string, colour: string, shape: string, plate = ''): Stamp {
  const { text, width: nameWidth } = fitText(name, TAG_SIZE, MAX_NAME_WIDTH);
  const noteWidth = note ? measure(note, NOTE_SIZE) + 5 : 0;
  const margin = plate ? 5 : 0;
  const width = (name ? 21 : 16) + nameWidth + noteWidth + 2 * margin;
  return {
    width,
    height: 26,
    paint(brush) {
      const left = margin - width / 2;
      if (plate) {
        slab(brush, INK, -width / 2, -10.5, width, 21, 10.5);
        slab(brush, plate, 1.5 - width / 2, -9, width - 3, 18, 9);
      }
      placed(brush, left + 8, 0, 5, () =>
        edged(brush, plate === colour ? INK : colour, INK, plate ? 0.35 : 0.7, shape),
      );
      if (text) write(brush, text, left + 17 + nameWidth / 2, TAG_SIZE, plate ? INK : CREAM);
      if (note) write(brush, note, left + 19 + nameWidth + noteWidth / 2, NOTE_SIZE, plate ? INK : '#aab4dc');
    },
  };
}

export const speech = variants(
  (emoji: string): Stamp => ({
    width: 48,
    height: 56,
    paint(brush) {
      slab(brush, CREAM, -21, -22, 42, 38, 15);
      fill(brush, CREAM, 'M-7 15L0 24L7 15Z');
      brush.font = font(24);
      brush.textAlign = 'center';
      brush.fillStyle = INK;
      brush.fillText(emoji, 0, 6);
    },
  }),
);
