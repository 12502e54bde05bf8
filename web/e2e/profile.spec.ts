// Progress that lasts: from a first round to the profile, the leaderboard, another device, and deletion.

import { readFile } from 'node:fs/promises';
import { expect, test } from './fixtures.ts';
import { audit, NARROW } from './rig/audit.ts';
import { Pilot } from './rig/pilot.ts';

test.use({ flags: { 'round-seconds': 30, bots: 0, 'base-path': '/play/' } });

test('a round is saved, outlasts kill -9, ranks, moves to a phone and is deleted', async ({
  newPlayer,
  server,
  allowedErrors,
}) => {
  // Somebody with no round, before anybody has played one.
  const phone = await newPlayer('Ben', NARROW);
  const link = (name) => phone.page.getByRole('link', { name, exact: true });
  allowedErrors.push(/503.*api\/leaderboard/, /404.*profile\/recover/);
  await phone.page.route(
    '**/api/leaderboard*',
    (route) => route.fulfill({ status: 503, json: { error: 'Away.' } }),
    {
      times: 1,
    },
  );
  await phone.open();
  await link('Leaderboard').click();
  await expect(phone.page.getByRole('alert')).toHaveText('Away.');
  await audit(phone, 'leaderboard, failed');
  await phone.button('Try again').click();
  await expect(phone.page.getByText('Nobody has a ranked round this week.')).toBeVisible();
  await audit(phone, 'leaderboard, empty');
  await link('your profile').click();
  await expect(phone.page.getByText('Nothing is stored')).toBeVisible();
  await audit(phone, 'profile, empty');

  const ada = await newPlayer('<i>Ada</i>');
  const fetched = [];
  ada.page.on('request', (request) => fetched.push(request.url()));
  const pilot = new Pilot(ada.page);
  await ada.play();
  const saved = ada.page.getByRole('status').filter({ hasText: /^Saved.*Level \d/ });
  await pilot.walk(
    () => pilot.nearestSpark(),
    () => pilot.lantern()?.carried >= 4,
  );
  await pilot.walk(
    () => pilot.garden?.beacons[0],
    () => pilot.lantern()?.carried === 0,
  );
  await saved.waitFor();
  const score = /(\d+) point/.exec(await ada.page.getByText(/^You came 1st/).innerText())[1];

  expect(fetched.filter((url) => /assets\/(profile|leaderboard)-/.test(url))).toEqual([]);
  // The page may dial the dead server before it has gone.
  allowedErrors.push(/WebSocket connection .* failed|ERR_CONNECTION_REFUSED/);
  await server.restart('SIGKILL', () => ada.page.goto('about:blank'));

  await ada.open('profile');
  await expect(ada.page.getByRole('heading', { name: ada.name })).toBeVisible();
  await expect(ada.page.getByRole('row', { name: 'ranked' })).toContainText(`1st of 1 ${score}`);
  await expect(ada.button('Wizard')).toBeDisabled();
  expect(fetched.filter((url) => /assets\/profile-.*js/.test(url))).toHaveLength(1);
  await ada.button('Get a code').click();
  await ada.button('Make my code').click();
  const code = await ada.page.getByText(/^(\w{5}-){3}\w{5}$/).innerText();
  await ada.button('Close').click();
  const download = ada.page.waitForEvent('download');
  await ada.page.getByRole('link', { name: 'Export' }).click();
  expect(JSON.parse(await readFile(await (await download).path(), 'utf8'))).toMatchObject({
    name: ada.name,
    rounds: 1,
  });

  await phone.button('Enter a code').click();
  await expect(phone.box('Recovery code')).toBeFocused();
  await phone.box('Recovery code').fill('0'.repeat(20));
  await phone.button('Recover').click();
  await expect(phone.page.getByRole('alert')).toContainText('No profile has that code');
  await audit(phone, 'recovery');
  await phone.box('Recovery code').fill(code.toLowerCase());
  await phone.box('Recovery code').press('Enter');
  await expect(phone.page.getByRole('heading', { name: ada.name })).toBeVisible();
  await audit(phone, 'profile');
  await link('Leaderboard').click();
  await phone.page.getByRole('radio', { name: 'All time' }).check();
  await expect(phone.page.getByRole('row', { name: ada.name })).toHaveText(
    new RegExp(`^1.*you.*1/5${score}$`),
  );
  await audit(phone, 'leaderboard');

  await ada.button('Delete profile').click();
  await ada.button('Delete for good').click();
  await expect(ada.page.getByText('Nothing is stored')).toBeVisible();
  await phone.page.getByRole('radio', { name: 'This week' }).check();
  await expect(phone.page.getByText('Nobody has a ranked round this week.')).toBeVisible();
  await link('your profile').click();
  await expect(phone.page.getByText('Nothing is stored')).toBeVisible();
});

test('no slip loses a recovery code or deletes another profile, and a wide name is clipped', async ({
  newPlayer,
  allowedErrors,
}) => {
  allowedErrors.push(/409.*api\/profile/);
  const wide = '\uFDFD'.repeat(16);
  const ada = await newPlayer(wide, NARROW);
  const { page } = ada;
  await ada.open();
  await ada.open('profile');
  const expectClipped = async () => {
    await expect(page.locator('main bdi').first()).toHaveText(wide);
    expect((await page.locator('main :has(> bdi)').first().boundingBox())?.height).toBeLessThan(90);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(
      0,
    );
  };
  await expectClipped();

  await ada.button('Get a code').click();
  await ada.button('Make my code').click();
  const shown = page.getByText(/^(\w{5}-){3}\w{5}$/);
  const code = await shown.innerText();
  await page.mouse.click(1, 1);
  await page.keyboard.press('Escape');
  await expect(shown).toHaveText(code);
  await audit(ada, 'recovery code');
  await ada.button('I have kept it').click();
  await expect(shown).toBeHidden();

  // Another tab signs out, and gives the new profile something to lose.
  await ada.button('Delete profile').click();
  await expect(page.getByRole('dialog')).toContainText('stay in the replays');
  await page.request.post('api/profile/sign-out');
  const { id } = await (await page.request.patch('api/profile', { data: { look: 0 } })).json();
  await ada.button('Delete for good').click();
  await expect(page.getByRole('alert')).toContainText('Nothing was done');
  await expect(page.getByText(`Profile id: ${id}`)).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();

  const entries = [{ rank: 1, name: wide, level: 1, look: 0, score: 9, rounds: 1 }];
  await page.route('**/api/leaderboard*', (route) =>
    route.fulfill({ json: { period: 'week', entries, you: null } }),
  );
  await ada.open('leaderboard');
  await expectClipped();
});
