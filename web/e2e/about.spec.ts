// A server with a name and pages of its own, on a narrow phone and under a base path.

import { fileURLToPath } from 'node:url';
import { expect, test } from './fixtures.ts';
import { audit, NARROW } from './rig/audit.ts';

const NAME = `"Tom's" <b>$&</b> Donaudampfschifffahrtsgesellschaft نادي 🏮`;

test.use({
  flags: {
    'server-name': NAME,
    pages: fileURLToPath(new URL('pages', import.meta.url)),
    'base-path': '/play/',
  },
});

test('the name stays through every page, and the operator’s pages need no script', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada', NARROW);
  const { page } = ada;
  await page.goto('./');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(NAME);
  await audit(ada, 'home');
  await page.getByRole('link', { name: 'Leaderboard' }).click();
  await expect(page).toHaveTitle(`Leaderboard · ${NAME}`);
  await page.goBack();
  await page.getByRole('link', { name: 'Imprint' }).click();
  await expect(page).toHaveTitle(`Imprint · ${NAME}`);
  await audit(ada, 'imprint');
  const imprint = page.url();

  for (const path of ['r/CCCCCC/controller', 'screen', 'admin']) {
    await page.goto(path);
    await expect(page.getByText(NAME, { exact: true })).toBeVisible();
    await expect.poll(() => page.title()).toContain(` · ${NAME}`);
  }

  const { page: plain } = await newPlayer('Bo', { ...NARROW, javaScriptEnabled: false });
  await plain.goto(imprint);
  await expect(plain.locator('html')).toHaveCSS('background-color', 'rgb(11, 16, 36)');
  await plain.getByRole('link', { name: 'what we store' }).click();
  await expect(plain.getByText('Kept for up to 7 days.')).toBeVisible();
  await plain.getByRole('link', { name: 'Home' }).click();
  await expect(plain).toHaveURL(/\/play\/\?lang=en$/);
});
