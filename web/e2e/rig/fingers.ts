import type { Page } from '@playwright/test';

/** Each call of the returned function says where every finger now is, by its number. */
export async function fingersOn(page: Page) {
  const cdp = await page.context().newCDPSession(page);
  return (type: 'Start' | 'Move' | 'End' | 'Cancel', fingers: Record<number, [number, number]> = {}) =>
    cdp.send('Input.dispatchTouchEvent', {
      type: `touch${type}`,
      touchPoints: Object.entries(fingers).map(([id, [x, y]]) => ({ id: Number(id), x, y })),
    });
}
