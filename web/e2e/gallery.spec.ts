// Saved maps and the daily garden, from a link to a round.

import { expect, test } from './fixtures.ts';
import { audit, NARROW } from './rig/audit.ts';
import { drawing, saveMap } from './rig/maps.ts';

test('a map is published, hosted from its link, picked in a lobby, reported and deleted', async ({
  newPlayer,
  server,
}) => {
  const [ada, ben] = [await newPlayer('Ada'), await newPlayer('Ben', NARROW)];
  const name = '<b>Fern</b> & Co';
  await ada.open();
  const id = await saveMap(ada.page, name);
  await ada.open(`m/${id}`);
  await expect(ada.page.getByRole('heading', { name })).toBeVisible();
  // The box is ticked before the server has answered, and the gallery is fetched only once.
  const published = ada.page.waitForResponse((response) => response.request().method() === 'PATCH');
  await ada.page.getByLabel('Show it in the gallery').click();
  await published;
  await expect(ada.page.getByLabel('Show it in the gallery')).toBeChecked();

  await ben.open();
  await ben.page.getByRole('link', { name: 'Maps' }).click();
  await ben.page.getByRole('radio', { name: 'Newest' }).check();
  await expect(ben.page.getByRole('link', { name })).toBeVisible();
  await audit(ben, 'gallery');
  await ben.page.getByRole('link', { name }).click();
  await ben.button('Report this map').click();
  await audit(ben, 'report a map');
  await ben.button('Send report').click();
  await expect(ben.page.getByText('has your report')).toBeVisible();
  await audit(ben, 'map');
  await ben.button('Host a game').click();
  const chosen = ben.page.locator('.map-choice');
  await expect(chosen).toContainText(name);

  await ben.button('Choose a map').click();
  await expect(ben.button(/^Lily Pond/)).toBeVisible();
  await audit(ben, 'picker');
  await ben.button(/^Lily Pond/).click();
  await expect(chosen).toContainText('Lily Pond');
  await ben.button('Choose a map').click();
  await ben.page.getByRole('radio', { name: 'Generated' }).check();
  await ben.button(/^Maze/).click();
  await expect(chosen).toContainText('Maze');
  await ben.button('Choose a map').click();
  await ben.box('Or paste a link').fill(new URL(`m/${id}`, server.url).href);
  await ben.page.keyboard.press('Enter');
  await expect(chosen).toContainText(name);

  await ada.page.getByRole('link', { name: 'Remix' }).click();
  await expect(ada.page).toHaveURL(/editor/);
  await ada.open(`m/${id}`);
  await ada.button('Delete map').click();
  await ada.button('Delete for good').click();
  await expect(ada.page.getByText('You have not saved a map yet.')).toBeVisible();
  await ben.button('Start').click();
  await ben.playing();
});

test('a drawing is tried alone, and Play does not lead back to it', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  await ada.open();
  const { code } = await (await ada.page.request.post('api/maps/try', { data: drawing('Draft') })).json();
  await ada.join(code);
  await ada.playing();
  await ada.play();
  expect(ada.code).not.toBe(code);
});

test.describe(() => {
  test.use({ flags: { 'round-seconds': 30 }, frameRate: 4 });

  test('a try of the daily garden is on its board, with its replay, after a kill', async ({
    newPlayer,
    server,
    allowedErrors,
  }) => {
    // The board begins afresh at midnight in UTC, which must not fall inside the test.
    const [day, margin] = [86_400_000, 120_000];
    await expect.poll(() => day - (Date.now() % day), { timeout: 2 * margin }).toBeGreaterThan(margin);
    const ada = await newPlayer('Ada', NARROW);
    await ada.open('daily');
    await ada.box('Name').fill('Ada');
    await ada.button('Play today’s garden').click();
    await ada.playing();
    await expect(ada.button('Another try')).toBeVisible({ timeout: 60_000 });
    await audit(ada, 'after a try');
    const first = ada.code;
    await ada.button('Another try').click();
    await ada.playing();
    expect(ada.code).not.toBe(first);

    allowedErrors.push(/WebSocket|ERR_CONNECTION/);
    await ada.open('daily');
    await expect(ada.page.getByText(/place 1 of 1/)).toBeVisible();
    await server.restart('SIGKILL');
    await ada.page.reload();
    await expect(ada.page.getByRole('row', { name: 'Ada' })).toBeVisible();
    await audit(ada, 'daily garden');
    await ada.page.getByRole('link', { name: 'Watch the replay of Ada' }).click();
    await expect(ada.page.getByRole('slider')).toBeVisible();
  });
});
