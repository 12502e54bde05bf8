import { expect, test } from './fixtures.ts';
import { WITH_EVERYTHING } from './rig/everything.ts';

test.use({ flags: WITH_EVERYTHING });

test('a mode is chosen, played and lost, and the profile names it', async ({ newPlayer }) => {
  const [host, guest] = [await newPlayer('Fern'), await newPlayer('Moss')];
  const { page } = host;
  await guest.join(await host.host());
  await page.getByRole('radio', { name: 'Everything at Once' }).check();
  await page.getByRole('radio', { name: 'Fast' }).check();
  await expect(page.getByRole('radio', { name: 'Teams' })).toBeDisabled();
  await expect(page.getByText('Everything at Once sets this')).toHaveCount(3);
  await expect(guest.page.getByText('Four meters, four columns')).toBeVisible();
  await expect(guest.page.getByRole('radio', { name: 'Fast' })).toBeChecked();

  await host.button('Start').click();
  await expect(page.locator('.goal')).toContainText('Carry the golden key');
  await host.playing();
  await expect(page.getByRole('img', { name: '3 of 5' })).toBeVisible();
  await expect(host.button(/^Flare/)).toBeDisabled();

  await host.say('/wisp');
  await expect(page.locator('.hint.state')).toContainText('wisp');
  // A hedge may be in the way, but not on all four sides.
  const { x, y } = await host.onServer();
  await expect(async () => {
    for (const key of ['d', 's', 'a', 'w']) {
      await page.keyboard.press(key, { delay: 300 });
      const now = await host.onServer();
      if (now.x !== x || now.y !== y) return;
    }
    throw new Error('the wisp has not moved');
  }).toPass();
  await guest.say('/out');
  await guest.button('Follow next').click();

  await host.say('/lose');
  await expect(host.heading('The round is lost')).toBeVisible();
  await expect(page.locator('.reason')).toHaveText('The night took the key, and every light with it.');
  await expect(page.getByRole('columnheader', { name: 'Keys brought home' })).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('wins');

  await expect(page.getByText('Saved')).toBeVisible();
  await page.goto('./profile?lang=de');
  await expect(page.getByRole('table')).toContainText('Alles auf einmal');
});
