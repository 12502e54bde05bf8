// Tournaments that a test sets up through the API, and made-up ones of any size for the page to draw.

import type { Page } from '@playwright/test';
import type { Heat, Tournament } from '../../src/pages/api.gen.ts';

/** Each is somebody else, and so does not bring the page's cookie. */
export async function checkIn({ request }: Page, code: string, ...names: string[]): Promise<void> {
  for (const name of names)
    await request.post(`api/tournaments/${code}/entrants`, { data: { name }, headers: { Cookie: 'none=1' } });
}

/** Makes a tournament, and returns its code and its organiser's key. */
export async function makeTournament(
  { request }: Page,
  data: object,
): Promise<{ code: string; key: string }> {
  return (await request.post('api/tournaments', { data })).json();
}

/** Has the page see a tournament with these names, in heats of 32: in its second stage, or with a champion. */
export async function showLarge(page: Page, code: string, names: string[], finished: boolean): Promise<void> {
  const real: Tournament = await (await page.request.get(`api/tournaments/${code}`)).json();
  const stageOf = (people: number, done: number) => ({
    heats: Array.from({ length: people / 32 }, (_, index): Heat => {
      const entrants = Array.from({ length: 32 }, (_, seat) => 1 + index + (seat * people) / 32);
      const places = people === 32 ? 1 : 16;
      if (index >= done)
        return {
          state: 'playing',
          attempt: 1,
          places,
          room: 'CCCCCC',
          lines: entrants.map((entrant) => ({ entrant })),
        };
      const lines = entrants.map((entrant, i) =>
        i < 30 ? { entrant, place: i + 1, score: 120 - 4 * i, goesOn: i < places } : { entrant },
      );
      return { state: 'done', attempt: 1, places, round: 'ROUND', replay: 'ROUND', lines };
    }),
  });
  const entrants = Array.from({ length: 256 }, (_, i) => ({
    number: i + 1,
    name: names[i % names.length] as string,
  }));
  const standings = entrants.map(({ name }, i) => ({
    name,
    place: i + 1,
    score: 0,
    bot: false,
    won: i === 0,
    team: 0,
    slot: i,
  }));
  const large: Tournament = finished
    ? {
        ...real,
        entrants,
        phase: 'finished',
        champion: 1,
        standings,
        stages: [256, 128, 64, 32].map((n) => stageOf(n, 8)),
      }
    : { ...real, entrants, phase: 'running', stages: [stageOf(256, 8), stageOf(128, 2)] };
  await page.route(`**/api/tournaments/${code}?*`, (route) => route.fulfill({ json: large }));
}
