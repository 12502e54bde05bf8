import { expect, test } from './fixtures.ts';
import { audit, NARROW } from './rig/audit.ts';

test.use({ frameRate: 4 });

test('a room is reserved, and a cup is played in it from a desktop and a phone', async ({
  newPlayer,
  server,
}) => {
  test.slow();
  const ada = await newPlayer('Ada', { timezoneId: 'UTC' });
  const ben = await newPlayer('Ben', { ...NARROW, timezoneId: 'Asia/Tokyo' });
  const exactly = (name: string) => ada.page.getByRole('button', { name, exact: true });
  await ada.open();
  await ada.button('Reserve a room for later').click();
  await ada.box('Title').fill('Friday <b>night');
  await ada.page
    .getByLabel('Begins')
    .fill(`${new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10)}T10:30`);
  await ada.page.getByRole('slider', { name: 'Cup rounds' }).press('ArrowRight');
  await exactly('Reserve').click();
  const hostLink = await ada.page.getByText('#host=').innerText();
  const code = /r\/(\w+)#/.exec(hostLink)?.[1] ?? '';

  await ben.open(`r/${code}`);
  await expect(ben.page.getByText('Friday <b>night')).toBeVisible();
  await expect(ben.page.getByText(/Begins: .*7:30/)).toBeVisible();
  await ben.button('Join').tap();
  await expect(ben.page.getByText('Waiting for its host to arrive')).toBeVisible();
  await audit(ben, 'an early guest');

  // As in a second browser, which has only the link.
  await ada.page.evaluate(() => localStorage.removeItem('glimwick.hostKeys'));
  await ada.open(hostLink.slice(hostLink.indexOf(`r/${code}`)));
  expect(ada.page.url()).not.toContain('#');
  await ada.button('Join').click();
  await ada.button('Any mode').first().click();
  await ada.button('Last Light').click();
  await expect(ben.button('Last Light')).toBeDisabled();

  await ada.button('Kept settings').click();
  await ada.button('Keep this room’s settings').click();
  await exactly('Close').click();
  await ada.say('/set cupRounds 0');
  await expect(ben.button('Last Light')).toBeHidden();
  await ada.button('Kept settings').click();
  await exactly('Use').click();
  await exactly('Close').click();
  await expect(ben.page.getByText('A cup of 2 rounds')).toBeVisible();
  await expect(ada.page.locator('.chat-log .error')).toHaveCount(0);

  const endRound = async () => {
    await ada.playing();
    await ada.button('Menu').click();
    await ada.page.getByRole('dialog').getByRole('button', { name: 'Hold the next round' }).click();
    await ada.button('End round').click();
  };
  await exactly('Start').click();
  await endRound();
  await expect(ben.page.getByText('The next round waits for the host')).toBeVisible();
  await expect(ben.page.getByRole('table', { name: 'Cup table' }).getByRole('row')).toHaveCount(7);
  await audit(ben, 'the table');
  await ada.button('Replay round').click();
  await ada.button('Play it again').click();
  // "Start now" names the cup as Ada's page has it, and a late request is refused.
  for (const { page } of [ada, ben]) await expect(page.getByText('Round 1 of 2: ')).toBeVisible();
  for (let round = 0; round < 2; round++) {
    await ada.button('Start now').click();
    await endRound();
  }
  await expect(ben.page.getByRole('heading', { name: /champion|shared/ })).toBeVisible();
  await audit(ben, 'the ceremony');

  const link = (await ada.page.locator('.cup-share a').getAttribute('href')) ?? '';
  // The last round is stored behind a queue, and the page fetches the cup only once.
  await expect.poll(() => server.api(`cups/${link.split('/').at(-1)}`)).toMatchObject({ finished: true });
  await ada.page.goto(link);
  await expect(ada.page.getByRole('link', { name: 'Round 2' })).toBeVisible();
  const picture = ada.page.waitForEvent('download');
  await ada.button('Save picture').click();
  expect((await picture).suggestedFilename()).toMatch(/\.png$/);
});
