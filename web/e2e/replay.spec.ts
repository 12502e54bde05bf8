import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixtures.ts';

test('a round is watched again from its results: paused, sought, sped up and followed', async ({
  server,
  newPlayer,
  allowedErrors,
}) => {
  const fern = await newPlayer('Fern');
  const title = '<img src=x onerror=alert(1)>';
  const code = await server.createRoom({
    title,
    rules: ['king-of-the-beacon'],
    bots: 16,
    botSkill: 'hard',
    roundSeconds: 600,
  });
  await fern.join(code);
  await fern.button('Start').click();
  await expect
    .poll(async () => {
      const { players, secondsLeft } = await server.room(code);
      return secondsLeft < 592 && players.reduce((sum, { stolen }) => sum + stolen, 0) > 30;
    })
    .toBe(true);
  await fern.page.keyboard.press('Enter');
  await fern.say('/end');
  const link = await fern.page.getByRole('link', { name: 'Watch replay' }).getAttribute('href');
  await fern.page.close();

  // The link is all that a stranger needs.
  const moss = await newPlayer('Moss', { viewport: { width: 800, height: 520 } });
  allowedErrors.push(/ERR_FAILED/);
  await moss.page.route('**/api/replays/*', (route) => route.abort(), { times: 1 });
  await moss.page.goto(link ?? '');
  await moss.button('Try again').click();
  await expect(moss.heading(title)).toBeVisible();
  const position = moss.page.getByRole('slider', { name: 'Position' });
  await expect.poll(async () => Number(await position.inputValue())).toBeGreaterThan(0);
  await expect(moss.page.getByRole('list', { name: 'House rules' })).toContainText('King of the Beacon');
  await moss.button('Pause').click();
  await position.press('Home');
  await expect(moss.clock).toHaveText('10:00');
  await expect(moss.button(/^Play$/)).toBeVisible();

  await moss.button('All scores').click();
  await expect(moss.page.getByRole('row')).toHaveCount(16 + 2);
  await moss.page.keyboard.press('s');
  await expect(moss.page.getByRole('row')).toHaveCount(0);

  // The keys work after a seek with the pointer.
  await position.click({ position: { x: 20, y: 22 } });
  await moss.page.keyboard.press('Space');
  await moss.button('Pause').click();
  await moss.page.keyboard.press('ArrowRight');
  await expect(moss.page.getByRole('status').filter({ hasText: 'Watching' })).toContainText('Fern');
  const { violations } = await new AxeBuilder({ page: moss.page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);

  await moss.page.getByRole('combobox', { name: 'Speed' }).selectOption('4');
  await moss
    .button(/knocked \d+ loose/)
    .last()
    .click();
  await expect(moss.page.getByText(/wins!|It’s a tie!/)).toBeVisible();
  await expect(moss.clock).not.toHaveText('10:00');

  await expect(moss.page.getByText('The recording lacks')).toBeHidden();
  await moss.page.route('**/api/replays/*', async (route) => {
    const body = await (await route.fetch()).body();
    // The Film comes first. Its date has 20 letters, and this byte is then missingMiddle.
    body[25] = 120;
    await route.fulfill({ body });
  });
  await moss.page.reload();
  await expect(moss.page.getByText('The recording lacks 2 s in the middle.')).toBeInViewport({ ratio: 1 });
  await moss.page.unrouteAll();

  allowedErrors.push(/status of 404/);
  await moss.page.goto(`replay/${'A'.repeat(26)}`);
  await expect(moss.page.getByText('There is no such replay')).toBeVisible();
  await expect(moss.button('Try again')).toBeHidden();
});
