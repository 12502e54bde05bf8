// The map editor, from the first stroke to a round on the saved map.

import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.ts';
import { Drawer } from './rig/drawer.ts';
import { Wire } from './rig/wire.ts';

const SCREENS = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`on a ${screen}, a map is drawn, tried, tested, saved and played by two`, async ({
    newPlayer,
    server,
  }) => {
    test.slow();
    const ada = await newPlayer('Ada', options);
    const { page } = ada;
    const drawer = new Drawer(ada, screen === 'phone');
    await ada.open();
    await page.getByRole('link', { name: 'Draw a map' }).click();
    await drawer.choose('Water', 'Filled box', 'Mirror left and right');
    await drawer.drag([4, 4], [7, 6]);
    await drawer.choose('Gate X', 'No symmetry');
    await drawer.drag([2, 15]);
    await expect(ada.button('has no twin')).toBeVisible();
    await expect(ada.button('Save')).toBeDisabled();
    await ada.button('Undo').click();
    await drawer.choose('Half turn');
    await drawer.drag([2, 15]);
    await ada.box('Map name').fill('Two <b>Ponds</b>');
    await expect(page.getByText(/No faults. It suits \d+ to \d+ players/)).toBeVisible();
    const drawn = await drawer.text();
    expect(drawn).toContain('\n#.....................X.#\n#...~~~~.........~~~~...#\n');

    await page.getByLabel('Game to try').selectOption('king-of-the-beacon');
    await ada.button('Try it').click();
    await ada.playing();
    expect((await server.room(ada.code)).players.filter(({ bot }) => bot).length).toBeGreaterThan(1);
    await expect(page.getByText('King of the Beacon').first()).toBeAttached();
    await drawer.endTrial();
    expect(await page.evaluate(async () => (await fetch('api/maps?show=own')).json())).toEqual([]);

    await ada.button('Test with bots').click();
    await expect(page.getByRole('heading', { name: 'The bots found' })).toBeVisible({ timeout: 60_000 });
    await page.screenshot({ path: test.info().outputPath('tested.png'), fullPage: true });
    const changed = page.getByText('The drawing has changed since this test.');
    await drawer.choose('Hedge');
    await drawer.drag([10, 2]);
    await expect(changed).toBeVisible();
    await ada.button('Undo').click();
    await expect(changed).toBeHidden();

    let saves = 0;
    page.on('request', (request) => {
      if (request.method() === 'POST' && request.url().endsWith('/api/maps')) saves++;
    });
    await ada.button('Save').dblclick();
    await page.waitForURL(/\/m\/[\w-]+$/);
    expect(saves).toBe(1);
    const id = page.url().split('/m/')[1];
    expect(await (await fetch(`${server.url}api/maps/${id}.txt`)).text()).toBe(drawn);

    const ben = await newPlayer('Ben', options);
    await ben.open();
    await ben.open(`m/${id}`);
    await expect(ben.page.getByRole('heading', { name: 'Two <b>Ponds</b>' })).toBeVisible();
    await ben.button(/^Host/).click();
    await ben.admitted();
    const wire = new Wire(page);
    await ada.join(ben.code);
    await ben.button('Start').click();
    await Promise.all([ada.playing(), ben.playing()]);
    expect(wire.latest('Arena')).toMatchObject({ name: 'Two <b>Ponds</b>', grid: { width: 25, height: 19 } });
  });
}

test('the keyboard draws, and no remix, paste, reload or second tab loses a drawing', async ({
  newPlayer,
}) => {
  const ada = await newPlayer('Ada');
  const { page } = ada;
  const drawer = new Drawer(ada);
  await ada.open('editor');
  await drawer.choose('Line');
  await drawer.board.focus();
  for (const key of ['%', 'ArrowDown', 'Space', 'End', 'Space', 'Shift+ArrowDown', 'l', 'Control+z'])
    await page.keyboard.press(key);
  await page.keyboard.press('ArrowUp');
  await expect(page.locator('.unseen[role=status]')).toHaveText('Column 7, row 3: Tall grass');
  const mine = await drawer.text();
  expect(mine).toMatch(/\n#%\.+#\n#%{6}\.+#\n#\.{5}%\.+#\n/);

  const second = await page.context().newPage();
  await second.goto('editor?from=lily-pond');
  await expect(second.getByText('Your previous drawing is kept')).toBeVisible();
  await expect(second).toHaveURL(/editor$/);
  await expect(page.getByText('changed in another tab')).toBeVisible();
  await second.close();
  await page.reload();
  await expect(ada.box('Map name')).toHaveValue('Lily Pond');

  await ada.button('Map as text').click();
  const downloading = page.waitForEvent('download');
  await ada.button('Download').click();
  const pond = readFileSync(await (await downloading).path(), 'utf8');
  await ada.box('Paste a map here').fill(mine.replace('%', '?'));
  await ada.button('Open this text').click();
  await expect(page.getByRole('alert')).toContainText('Line 4, column 2: "?" is not a sign.');
  const buffer = Buffer.from(`\ufeff${pond.replace('Lily Pond', 'Étang').replace('B', 'Z')}`, 'utf16le');
  await page.locator('[type=file]').setInputFiles({ name: 'map.txt', mimeType: 'text/plain', buffer });
  await expect(ada.box('Map name')).toHaveValue('Étang');
  await expect(ada.button('has no twin')).toBeVisible();

  await ada.button('Drawings').click();
  await expect(ada.button('Lily Pond')).toBeVisible();
  await ada.button('Unnamed map').click();
  expect(await drawer.text()).toBe(mine);
});

test('two fingers zoom in on the largest map and draw nothing, and then one draws there', async ({
  newPlayer,
}) => {
  const ada = await newPlayer('Ada', SCREENS.phone);
  const drawer = new Drawer(ada, true);
  await ada.open('editor');
  await ada.button('Resize').click();
  for (const side of ['Width', 'Height']) await ada.page.getByLabel(side).fill('64');
  await ada.button('Use this size').click();
  const blank = await drawer.text();
  drawer.size = [64, 64];
  // Cell (10, 10) is brought to the board's middle, at six times the size.
  await drawer.touch(
    [
      [8, 10],
      [12, 10],
    ],
    [
      [20, 32],
      [44, 32],
    ],
  );
  expect(await drawer.text()).toBe(blank);
  await drawer.drag([38, 32]);
  await expect(ada.page.getByText('Column 12, row 11: Hedge')).toBeVisible();
});
