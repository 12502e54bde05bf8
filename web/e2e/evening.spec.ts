import { expect, test } from './fixtures.ts';

test('host, invite, play in teams, reload, lose the host, and rematch on the same link', {
  tag: '@journey',
}, async ({ newPlayer, server }) => {
  const [ada, ben] = [
    await newPlayer('Ada', { permissions: ['clipboard-read', 'clipboard-write'] }),
    await newPlayer('Ben'),
  ];
  const code = await ada.host();

  await test.step('the copied link lets a friend in', async () => {
    await ada.button('Copy link').click();
    await expect(ada.button('Copied')).toBeVisible();
    const link = await ada.page.evaluate(() => navigator.clipboard.readText());
    expect(link).toBe(`${server.url}r/${code}`);
    await ben.page.goto(link);
    await ben.box('Name').fill('Ben');
    await ben.button('Join').click();
    await expect(ada.button(/^Ben/)).toBeVisible();
    await expect(ben.button('Start')).toBeHidden();
  });

  await test.step('the guest sees settings change, and cannot change them', async () => {
    const map = ben.page.getByRole('img', { name: 'Map' }).locator('path');
    await ada.box('Title').fill('Friday lights');
    await ada.page.getByRole('radio', { name: 'Teams' }).check();
    await ada.page.getByRole('slider', { name: 'Length' }).fill('600');
    await ada.page.getByRole('slider', { name: 'Bots' }).fill('4');
    await expect(ben.page.getByRole('slider', { name: 'Bots' })).toHaveValue('4');
    const before = await map.getAttribute('d');
    await ada.button('Choose a map').click();
    await ada.page.getByRole('radio', { name: 'Generated' }).check();
    await ada.button('Maze').click();
    await expect(map).not.toHaveAttribute('d', before);
    await expect(ben.heading('Friday lights')).toBeVisible();
    await expect(ben.page.getByText('2 teams · 10:00')).toBeVisible();
    await expect(ben.page.locator('.map-choice')).toContainText('Maze');
    await expect(ben.button('Choose a map')).toBeHidden();
    await expect(ben.page.getByRole('radio', { name: 'Teams' })).toBeDisabled();
  });

  await test.step('the guest picks a team and is ready', async () => {
    const { team } = await ben.onServer();
    await ben.button('Switch').click();
    await expect.poll(async () => (await ben.onServer()).team).toBe(3 - team);
    await ben.button(/^Ready/).click();
    await expect(ada.page.getByText('Everybody is ready')).toBeVisible();
  });

  await test.step('a reload in the round returns to the same seat without a press', async () => {
    await ada.button('Start').click();
    await ben.playing();
    await expect(ben.page.getByRole('region', { name: 'Scores' })).toContainText(/Amber.*Sky|Sky.*Amber/);
    const { id, team } = await ben.onServer();
    await ben.page.reload();
    await ben.playing();
    expect(await ben.onServer()).toMatchObject({ id, team, connected: true });
    expect((await server.room(code)).players.filter(({ bot }) => !bot)).toHaveLength(2);
  });

  await test.step('the host pauses and leaves, and the successor has every power', async () => {
    await ada.page.keyboard.press('Escape');
    await ada.button('Pause').click();
    await expect(ben.page.getByText('Paused', { exact: true })).toBeVisible();
    await ada.button('Menu').click();
    await ada.leaveRound();
    await expect(ada.button('Play')).toBeVisible();
    await expect(ben.button('Resume')).toBeVisible();
    await ben.button('Menu').click();
    await ben.button('End round').click();
    await expect(ben.page.getByRole('list', { name: 'Podium' }).getByRole('listitem')).toHaveCount(2);
    await ben.button('Start').click();
    await ben.playing();
    expect(ben.code).toBe(code);
  });
});
