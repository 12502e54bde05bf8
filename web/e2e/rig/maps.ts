import type { Page } from '@playwright/test';

/** The text of a small, valid map. */
export function drawing(name: string): string {
  const [hedge, open] = ['#'.repeat(14), `#${'.'.repeat(12)}#`];
  const rows = [
    hedge,
    ...Array(4).fill(open),
    '#.~~..B...%%.#',
    '#.==..L...O..#',
    ...Array(4).fill(open),
    hedge,
  ];
  return `glimwick map 1\nname: ${name}\nauthor: Ada\n\n${rows.join('\n')}\n`;
}

/** Saves a map as the page's browser, and returns its id. */
export async function saveMap(page: Page, name: string, query = ''): Promise<string> {
  return (await (await page.request.post(`api/maps${query}`, { data: drawing(name) })).json()).id;
}
