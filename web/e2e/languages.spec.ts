// How the page chooses a language, how readers of several share a room, and what that costs.

import { readdirSync, statSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { readEntries } from '../locales/tools/catalogue.ts';
import { expect, test } from './fixtures.ts';
import { INSECURE_HOST } from './rig/chromium.ts';
import { PSEUDO, pseudoFaults } from './rig/pseudo.ts';
import { Reader } from './rig/reader.ts';
import { EAST, Wire } from './rig/wire.ts';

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

test('people in one room each read their own language, and can change it in their seat', async ({
  newPlayer,
}) => {
  const arrive = async (name: string, locale: string, path: string, button: string) => {
    const player = await newPlayer(name, { locale, hasTouch: true });
    const person = { player, page: player.page, reads: new Reader(locale), wire: new Wire(player.page) };
    await person.page.goto(path);
    await player.box(person.reads.text('Name')).fill(name);
    await press(person, button);
    await expect(player.button(person.reads.text('Menu'))).toBeVisible();
    return person;
  };
  type Person = { page: Page; reads: Reader };
  const press = ({ page, reads }: Person, id: string) =>
    page.getByRole('button', { name: reads.text(id), exact: true }).click();
  const say = async ({ page, reads }: Person, text: string) => {
    const box = page.getByRole('textbox', { name: reads.text('Chat') });
    await box.fill(text);
    await box.press('Enter');
  };

  const ada = await arrive('Ada', 'de', './', 'Host a game');
  const { code } = ada.player;
  const ben = await arrive('Ben', 'ar', `r/${code}`, 'Join');
  await expect(ada.page.locator('html[lang="de"][dir="ltr"]')).toBeAttached();
  await expect(ben.page.locator('html[lang="ar"][dir="rtl"]')).toBeAttached();

  const expectLobby = async ({ player, page, reads }: typeof ada) => {
    await expect(player.heading(reads.sentence('{name}’s garden', { name: 'Ada' }))).toBeVisible();
    await expect(player.messages).toContainText(reads.sentence('The host removed {name}.', { name: 'Cy' }));
    await expect(player.messages).toContainText(
      reads.sentence('There is no such command. Did you mean /{nearest}? /help lists them.', {
        nearest: 'kick',
      }),
    );
    await expect(page.getByText(reads.ruleSentence('hot-potato', 'DESCRIPTION'))).toBeVisible();
  };

  await test.step('the title, a kick, a refusal and a house rule', async () => {
    const cy = await arrive('Cy', 'ja', `r/${code}`, 'Join');
    await say(ada, '/kick Cy');
    await expect(cy.page.getByText(cy.reads.sentence('The host removed you from the room.'))).toBeVisible();
    await cy.page.close();
    await ada.page
      .getByRole('checkbox', { name: ada.reads.ruleSentence('hot-potato', '"Hot Potato"') })
      .check();
    for (const person of [ada, ben]) {
      await say(person, '/kik');
      await expectLobby(person);
    }
  });

  await test.step('a change in Settings rewrites what is there, over the same connection', async () => {
    const { id } = await ada.player.onServer();
    await press(ada, 'Menu');
    await press(ada, 'Settings');
    await ada.page.getByRole('combobox', { name: ada.reads.text('Language') }).selectOption('fr');
    ada.reads = new Reader('fr');
    await expectLanguage(ada.page, 'fr');
    await ada.page.keyboard.press('Escape');
    await expect(
      ada.page.getByRole('dialog', { name: ada.reads.text('Settings'), exact: true }),
    ).toBeHidden();
    await ada.page.keyboard.press('Escape');
    await expectLobby(ada);
    expect(await ada.player.onServer()).toMatchObject({ id, host: true, connected: true });
    expect(ada.wire.sent.filter(({ type }) => type === 'Hello')).toHaveLength(1);
  });

  await test.step("a house rule's line in the round", async () => {
    await press(ada, 'Start');
    for (const { page, reads } of [ada, ben])
      await expect(page.getByRole('list', { name: reads.text('House rules') })).toContainText(
        reads.ruleSentence('hot-potato', '"{name} has it: {seconds} s"'),
      );
  });

  await test.step('right to left mirrors neither the arena, the sticks nor the minimap', async () => {
    const { page, wire } = ben;
    await expect(page.locator('#stage.lit')).toBeAttached();
    await page.keyboard.down('ArrowRight');
    await wire.steers(EAST);
    await page.keyboard.up('ArrowRight');
    await wire.steers(null);

    const cdp = await page.context().newCDPSession(page);
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 300, y: 250 }] });
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 380, y: 250 }] });
    await wire.steers(EAST);
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });

    const isOnTheLeft = (part: Locator) =>
      part.evaluate((element) => element.getBoundingClientRect().right < innerWidth / 2);
    expect(await isOnTheLeft(page.locator('.hud-map'))).toBe(true);
    expect(await isOnTheLeft(page.locator('[data-stick="move"]'))).toBe(true);
    expect(await isOnTheLeft(page.locator('[data-stick="aim"]'))).toBe(false);
    const transforms = await page
      .locator('html, body, #stage, #stage canvas')
      .evaluateAll((all) =>
        all.map((each) => getComputedStyle(each)).flatMap((css) => [css.transform, css.scale]),
      );
    expect(new Set(transforms)).toEqual(new Set(['none']));
  });

  await test.step('the result', async () => {
    await press(ada, 'Menu');
    await press(ada, 'End round');
    await expect.poll(() => ada.wire.latest('Results')).toBeDefined();
    const [first, second] = ada.wire.latest('Results')?.standings ?? [];
    const name = first?.name ?? '';
    for (const { player, reads } of [ada, ben]) {
      const win = name === player.name ? 'You win!' : '{name} wins!';
      const headline = reads.sentence(second?.place === 1 ? 'It’s a tie!' : win, { name });
      await expect(player.heading(headline)).toBeVisible();
    }
  });
});

test("the pseudo-locale's audit finds English, and text that is clipped or overlaps", async ({
  newPlayer,
}) => {
  const { page } = await newPlayer('Ada');
  await page.setContent(`<html lang="en-XA">
    <p>Ada þłáý</p> <p translate="no">Bo</p> <p>Play</p> <button aria-label="Close">×</button>
    <p class="cut" style="width: 20px; overflow: hidden">ŵŵŵŵŵŵ</p>
    <p class="list" style="height: 10px; overflow: auto">á<br>é<br>í</p>
    <p class="pile"><b style="position: absolute">ööö</b><i>üüü</i></p>
    <p>/help</p> <input placeholder="ţööö łöñĝ" style="width: 20px">`);
  expect(await pseudoFaults(page, { words: ['Ada'] })).toEqual([
    'English: Play',
    'English: Close',
    'Clipped: "ŵŵŵŵŵŵ" in p.cut',
    'Overlap: "ööö" in b.pile and "üüü" in i.pile',
    'Clipped: the placeholder "ţööö łöñĝ"',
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
  test(`as ${suffix}, English takes at most 20 KB more than the release to reach play, and any language 300 KB in all`, async ({
    newPlayer,
    server,
  }) => {
    const player = await newPlayer('Ada', { baseURL: server.url.replace('127.0.0.1', host) });
    await player.play();
    const english = await player.page.evaluate(() =>
      ['navigation', 'resource']
        .flatMap((type) => performance.getEntriesByType(type) as PerformanceResourceTiming[])
        .reduce((sum, { transferSize }) => sum + transferSize, 0),
    );
    expect.soft(english - release, 'English').toBeLessThanOrEqual(20_000);
    // Resource Timing counts 300 bytes of headers for each file.
    const catalogues = readdirSync(ASSETS).filter((name) => name.endsWith(`.json${suffix}`));
    expect(catalogues).not.toEqual([]);
    for (const name of catalogues)
      expect.soft(english + 300 + statSync(new URL(name, ASSETS)).size, name).toBeLessThanOrEqual(300_000);
  });
}
