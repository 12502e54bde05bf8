// How the page chooses a language, and what that costs.

import { readdirSync, statSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { readEntries } from '../locales/tools/catalogue.ts';
import { expect, test } from './fixtures.ts';
import { INSECURE_HOST } from './rig/chromium.ts';
import { PSEUDO, pseudoFaults } from './rig/pseudo.ts';

const CATALOGUE = /\/assets\/[\w-]+\.json$/;
const ASSETS = new URL('../dist/assets/', import.meta.url);

async function expectLanguage(page: Page, tag: string, dir = 'ltr'): Promise<void> {
  const label = readEntries(tag).find(({ id }) => id === 'Language')?.translation;
  await expect(page.getByRole('combobox', { name: label, exact: true })).toHaveValue(tag);
  await expect(page.locator(`html[lang="${tag}"][dir="${dir}"]`)).toBeAttached();
}

test("the address comes before the player's choice, and that before the browser's", async ({ newPlayer }) => {
  const { page } = await newPlayer('Ada', { locale: 'pt-BR' });
  const catalogues = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .filter(({ name }) => name.endsWith('.json'))
        .map(
          (entry) =>
            `${/assets\/(\w+)/.exec(entry.name)?.[1]} by ${(entry as PerformanceResourceTiming).initiatorType}`,
        ),
    );
  await page.goto('./');
  await expectLanguage(page, 'pt');
  expect(await catalogues()).toEqual(['pt by link']);

  await page.getByRole('combobox').selectOption('العربية');
  await expectLanguage(page, 'ar', 'rtl');
  await page.reload();
  await expectLanguage(page, 'ar', 'rtl');
  expect(await catalogues()).toEqual(['ar by link']);

  await page.goto('./?lang=zh-CN');
  await expectLanguage(page, 'zh-Hans');
  await page.goto('./');
  await expectLanguage(page, 'zh-Hans');
  expect(await catalogues()).toEqual(['zh by link']);

  await page.goto('./?lang=ja');
  await page.getByRole('combobox').selectOption('English');
  await expectLanguage(page, 'en');
  await page.reload();
  await expectLanguage(page, 'en');
  expect(await catalogues()).toEqual([]);

  await page.goto('admin?lang=de');
  await expect(page.getByRole('button').first()).toBeVisible();
  await expect(page.locator('html[lang="en"]')).toBeAttached();
  expect(await catalogues()).toEqual([]);
});

test('a language that fails to download is told of, changes nothing, and can be tried again', async ({
  newPlayer,
  allowedErrors,
}) => {
  allowedErrors.push(/ERR_FAILED/);
  const { page } = await newPlayer('Ada', { locale: 'ar' });
  await page.route(CATALOGUE, (route) => route.abort());
  await page.goto('how-to-play');
  await expect(page.getByRole('alert')).toContainText('could not be downloaded');
  await expect(page.locator('html[lang="en"][dir="ltr"]')).toBeAttached();

  await page.goto('./');
  await page.getByRole('combobox').selectOption('Deutsch');
  await expect(page.getByRole('alert')).toContainText('Deutsch could not be downloaded');
  await expectLanguage(page, 'en');

  await page.unroute(CATALOGUE);
  await page.getByRole('combobox').selectOption('Deutsch');
  await expectLanguage(page, 'de');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test("the pseudo-locale's audit finds English, and text that is clipped or overlaps", async ({
  newPlayer,
}) => {
  const { page } = await newPlayer('Ada');
  await page.setContent(`<html lang="en-XA">
    <p>Ada þłáý</p> <p translate="no">Bo</p> <p>Play</p> <button aria-label="Close">×</button>
    <p class="cut" style="width: 20px; overflow: hidden">ŵŵŵŵŵŵ</p>
    <p class="list" style="height: 10px; overflow: auto">á<br>é<br>í</p>
    <p class="pile"><b style="position: absolute">ööö</b><i>üüü</i></p>`);
  expect(await pseudoFaults(page, { words: ['Ada'] })).toEqual([
    'English: Play',
    'English: Close',
    'Clipped: "ŵŵŵŵŵŵ" in p.cut',
    'Overlap: "ööö" in b.pile and "üüü" in i.pile',
  ]);
});

test('the home page passes in the pseudo-locale', async ({ newPlayer }) => {
  const { page } = await newPlayer('Ada');
  await page.goto(`./${PSEUDO}`);
  await expect(page.getByRole('combobox')).toBeVisible();
  expect(await pseudoFaults(page)).toEqual([]);
});

// `release` is what this test counts for the binary of 42eb0e8. Browsers accept Brotli only from an origin that they trust.
for (const { suffix, host, release } of [
  { suffix: '.br', host: '127.0.0.1', release: 219_553 },
  { suffix: '.gz', host: INSECURE_HOST, release: 252_772 },
]) {
  test(`as ${suffix}, English takes at most 10 KB more than the release to reach play, and any language 25 KB`, {
    tag: '@journey',
  }, async ({ newPlayer, server }) => {
    const player = await newPlayer('Ada', { baseURL: server.url.replace('127.0.0.1', host) });
    await player.play();
    const english = await player.page.evaluate(() =>
      ['navigation', 'resource']
        .flatMap((type) => performance.getEntriesByType(type) as PerformanceResourceTiming[])
        .reduce((sum, { transferSize }) => sum + transferSize, 0),
    );
    expect.soft(english - release, 'English').toBeLessThanOrEqual(10_000);
    // Resource Timing counts 300 bytes of headers for each file.
    const catalogues = readdirSync(ASSETS).filter((name) => name.endsWith(`.json${suffix}`));
    expect(catalogues).not.toEqual([]);
    for (const name of catalogues)
      expect
        .soft(english + 300 + statSync(new URL(name, ASSETS)).size - release, name)
        .toBeLessThanOrEqual(25_000);
  });
}
