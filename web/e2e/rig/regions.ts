// Checks where things are on screen: that they show, and that none lies over another.

import type { Page } from '@playwright/test';

export const SCREENS = [
  { width: 320, height: 568 },
  { width: 390, height: 844 },
  { width: 667, height: 331 },
  { width: 844, height: 340 },
  { width: 1280, height: 720 },
];

/**
 * What is wrong with the layout, in words. Each of `shown` must show, inside the screen. Those, and any of
 * `optional` that show, must not overlap. Only the part of a box that its ancestors do not clip counts.
 */
export function layoutFaults(page: Page, shown: string[], optional: string[] = []): Promise<string[]> {
  return page.evaluate(
    ({ shown, optional }) => {
      const visiblePart = (element: Element) => {
        let { left, top, right, bottom } = element.getBoundingClientRect();
        for (let parent = element.parentElement; parent; parent = parent.parentElement) {
          if (getComputedStyle(parent).overflowY === 'visible') continue;
          const clip = parent.getBoundingClientRect();
          [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
          [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
        }
        return { left, top, right, bottom };
      };
      const boxes = [...shown, ...optional].flatMap((name) =>
        [...document.querySelectorAll(name)]
          .filter((element) => element.checkVisibility({ opacityProperty: true }))
          .map((element) => ({ name, ...visiblePart(element) }))
          .filter(({ left, top, right, bottom }) => right - left > 12 && bottom - top > 12),
      );
      const faults = shown
        .filter((name) => !boxes.some((box) => box.name === name))
        .map((name) => `${name} does not show`);
      for (const [index, a] of boxes.entries()) {
        if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight)
          faults.push(`${a.name} is off the screen`);
        for (const b of boxes.slice(index + 1)) {
          const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
          const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
          if (across > 1 && down > 1) faults.push(`${a.name} and ${b.name} overlap`);
        }
      }
      return faults;
    },
    { shown, optional },
  );
}

/** The controls inside `scope` that are less than 44 px either way. */
export function smallControls(page: Page, scope: string): Promise<string[]> {
  return page.locator(`${scope} :is(a, button, input, select)`).evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { width, height } = control.getBoundingClientRect();
        return control.checkVisibility() && Math.min(width, height) < 44;
      })
      .map((control) => control.outerHTML.slice(0, 80)),
  );
}
