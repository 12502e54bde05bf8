// What a screen is held to in the pseudo-locale, whose text has no plain letters and is 40% longer.

import type { Page } from '@playwright/test';

/** Add it to the first address that a tab opens. The tab then keeps the language. */
export const PSEUDO = '?lang=en-XA';

export interface Exceptions {
  /** Text that is rightly not translated, such as players' names, a room's code and what was typed in chat. */
  words?: string[];
}

/**
 * What is wrong with the page's text, in words: English that shows or names a control, text that is cut off, and
 * text that lies over other text. What is marked `translate="no"` may be English, and may end in an ellipsis.
 * Under an open dialog only the dialog counts. A command such as /help is not English. It cannot read a canvas.
 */
export async function pseudoFaults(page: Page, { words = [] }: Exceptions = {}): Promise<string[]> {
  await page.locator('html[lang="en-XA"]').waitFor({ state: 'attached' });
  await page.evaluate(() => document.fonts.ready);
  return [
    ...new Set([
      ...(await page.evaluate(englishLeft, words)),
      ...(await page.evaluate(misplaced)),
      ...(await page.evaluate(clippedPlaceholders)),
    ]),
  ];
}

function englishLeft(words: string[]): string[] {
  const allowed = ['Glimwick', ...words].sort((a, b) => b.length - a.length);
  const addressOrCommand = /https?:\S+|(?<!\w)\/[a-z]+/g;
  const isEnglish = (text: string) =>
    /[a-z]{2}/i.test(
      allowed.reduce((rest, word) => rest.replaceAll(word, ''), text.replace(addressOrCommand, '')),
    );
  const texts = [document.title];
  for (const element of (document.querySelector(':modal') ?? document.body).querySelectorAll('*')) {
    const shown = (element.closest('select') ?? element).checkVisibility({ visibilityProperty: true });
    if (!shown || element.closest('[translate="no"], noscript')) continue;
    for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
    for (const name of ['aria-label', 'aria-description', 'aria-valuetext', 'title', 'placeholder', 'alt'])
      texts.push(element.getAttribute(name) ?? '');
    for (const part of ['::before', '::after'])
      texts.push(/^"(.*)"$/.exec(getComputedStyle(element, part).content)?.[1] ?? '');
  }
  return texts.filter(isEnglish).map((text) => `English: ${text.trim()}`);
}

function misplaced(): string[] {
  const SLACK = 1.5;
  /** Opaque boxes that are meant to lie over the page. */
  const FLOATING = '.go-bar, .banner, .score-table';
  const isHidden = (element: Element | null): boolean =>
    !!element && (getComputedStyle(element).clipPath === 'inset(50%)' || isHidden(element.parentElement));
  // The feed drops a whole line that does not fit, by wrapping it out of sight.
  const isDropped = (element: Element) =>
    Math.abs(
      (element.closest('.feed li')?.getBoundingClientRect().left ?? 0) -
        (element.closest('.feed')?.getBoundingClientRect().left ?? 0),
    ) >= innerWidth;
  const faults: string[] = [];
  const lines: (Record<'left' | 'right' | 'top' | 'bottom', number> & {
    node: Node;
    label: string;
    layer: Element | null;
  })[] = [];
  const walker = document.createTreeWalker(
    document.querySelector(':modal') ?? document.body,
    NodeFilter.SHOW_TEXT,
  );
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement as HTMLElement;
    const shown = parent.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (!node.textContent?.trim() || !shown || isHidden(parent) || isDropped(parent)) continue;
    const label = `"${node.textContent.trim().slice(0, 30)}" in ${parent.localName}.${parent.closest('[class]')?.classList[0]}`;
    const excused = parent.closest('[translate="no"]');
    const range = document.createRange();
    range.selectNode(node);
    for (const rect of range.getClientRects()) {
      // A line's box is taller than its letters, and those of close lines overlap.
      const spare = rect.height / 5;
      const line = {
        node,
        label,
        layer: parent.closest(FLOATING),
        left: rect.left,
        right: rect.right,
        top: rect.top + spare,
        bottom: rect.bottom - spare,
      };
      // What can be scrolled into view is not cut off.
      const scrolls = { x: false, y: false };
      let cut = false;
      let fixed = false;
      for (
        let box: Element | null = parent;
        box && box !== document.body && !fixed;
        box = box.parentElement
      ) {
        const { overflowX, overflowY, position } = getComputedStyle(box);
        const edges = box.getBoundingClientRect();
        scrolls.x ||= /auto|scroll/.test(overflowX) && box.scrollWidth > box.clientWidth;
        scrolls.y ||= /auto|scroll/.test(overflowY);
        fixed = position === 'fixed';
        if (overflowX !== 'visible') {
          cut ||= !scrolls.x && (line.left < edges.left - SLACK || line.right > edges.right + SLACK);
          [line.left, line.right] = [Math.max(line.left, edges.left), Math.min(line.right, edges.right)];
        }
        if (overflowY !== 'visible') {
          cut ||= !scrolls.y && (line.top < edges.top - SLACK || line.bottom > edges.bottom + SLACK);
          [line.top, line.bottom] = [Math.max(line.top, edges.top), Math.min(line.bottom, edges.bottom)];
        }
      }
      cut ||= line.left < -SLACK || line.right > document.documentElement.clientWidth + SLACK;
      cut ||= fixed && !scrolls.y && (line.top < -SLACK || line.bottom > innerHeight + SLACK);
      const button = parent.closest('button, .button')?.getBoundingClientRect();
      if (button && !excused && (line.left < button.left - SLACK || line.right > button.right + SLACK))
        faults.push(`Wider than its button: ${label}`);
      if (cut && !excused) faults.push(`Clipped: ${label}`);
      lines.push(line);
    }
  }
  for (const [index, a] of lines.entries()) {
    for (const b of lines.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (a.node !== b.node && a.layer === b.layer && across > SLACK && down > SLACK)
        faults.push(`Overlap: ${a.label} and ${b.label}`);
    }
  }
  return faults;
}

function clippedPlaceholders(): string[] {
  const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  return [...(document.querySelector(':modal') ?? document.body).querySelectorAll('input')]
    .filter((box) => {
      const { fontWeight, fontSize, fontFamily } = getComputedStyle(box, '::placeholder');
      const { paddingLeft, paddingRight } = getComputedStyle(box);
      ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
      const room = box.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
      const shown = box.placeholder && box.checkVisibility({ opacityProperty: true });
      return shown && ruler.measureText(box.placeholder).width > room + 1;
    })
    .map(({ placeholder }) => `Clipped: the placeholder "${placeholder}"`);
}
