import { expect, test } from './fixtures.ts';
import { Pilot } from './rig/pilot.ts';

test('a page plays on through a restart and a kill, and finishes the round with its score', {
  tag: '@journey',
}, async ({ server, newPlayer, allowedErrors }) => {
  allowedErrors.push(/WebSocket connection .* failed|ERR_CONNECTION_REFUSED/);
  const fern = await newPlayer('Fern');
  const pilot = new Pilot(fern.page);
  const code = await server.createRoom({ bots: 0, moths: 'off', weather: 'off', density: 300 });
  await fern.join(code);
  await fern.button('Start').click();
  await fern.playing();
  await fern.page.evaluate(() => document.body.setAttribute('data-same-page', ''));

  await pilot.walk(
    () => pilot.nearestSpark(),
    async () => (await fern.onServer()).score >= 2,
  );

  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    const before = await server.room(code);
    await server.restart(signal, () => expect(fern.page.getByText(/Reconnecting/i).first()).toBeVisible());
    await expect.poll(async () => (await fern.onServer()).connected).toBe(true);
    const after = await server.room(code);
    expect(after.round).toBe(1);
    expect(after.secondsLeft).toBeLessThanOrEqual(before.secondsLeft + (signal === 'SIGKILL' ? 10 : 0));
    expect(after.players).toMatchObject([{ name: 'Fern', host: true }]);
    expect(after.players[0].score).toBeGreaterThanOrEqual(2);
    await fern.playing();
  }

  await fern.page.keyboard.press('Enter');
  await fern.say('/end');
  await expect(fern.button('Start')).toBeVisible();
  const { score } = await fern.onServer();
  expect(score).toBeGreaterThanOrEqual(2);
  await expect(fern.page.getByRole('row', { name: /Fern/ }).first()).toContainText(String(score));
  await expect(fern.page.locator('body[data-same-page]')).toBeAttached();
});
