import { expect, test } from './fixtures.ts';

const PASSWORD = 'crème brûlée à deux';

test.use({ flags: { 'server-password': PASSWORD } });

test('a private server asks once, invites let people in, and a new password ends both', async ({
  server,
  newPlayer,
  allowedErrors,
}) => {
  allowedErrors.push(/status of 401/, /WebSocket connection .* failed|ERR_CONNECTION/);
  const code = await server.createRoom({ bots: 0 });
  const fern = await newPlayer('Fern');
  const give = async (password: string) => {
    await fern.page.getByLabel('Server password').fill(password);
    await fern.page.keyboard.press('Enter');
  };
  await fern.page.goto(`r/${code}?from=chat#kept`);
  await give('a guess');
  await expect(fern.page.getByRole('alert')).toHaveText("That is not this server's password.");
  await give(PASSWORD.normalize('NFD'));
  await fern.box('Name').fill('Fern');
  await expect(fern.page).toHaveURL(`r/${code}?from=chat#kept`);
  await fern.button('Join').click();
  await expect(fern.page.getByText('This link also lets people into this private server.')).toBeVisible();
  const link = await fern.page.locator('.invite-link').innerText();

  const moss = await newPlayer('Moss', { viewport: { width: 390, height: 844 }, hasTouch: true });
  const requests: string[] = [];
  moss.page.on('request', (request) => requests.push(request.url(), request.headers().referer ?? ''));
  // The second time Moss is in already, and it is the game's page that drops the key.
  for (const address of [link, link.replace('#', '/controller#')]) {
    await moss.page.goto(address);
    await expect(moss.button('Join')).toBeVisible();
    await expect(moss.page).toHaveURL(address.split('#')[0]);
  }
  expect(requests.filter((url) => url.includes(link.split('#invite=')[1]))).toEqual([]);

  server.args.push('--server-password=another one');
  await server.restart('SIGTERM');
  await expect(fern.heading('This server is private')).toBeVisible();
  await give('another one');
  await fern.admitted();
  await moss.page.goto(link);
  await expect(moss.page.getByRole('alert')).toContainText('This invite no longer works.');
  await moss.page.goto(await fern.page.locator('.invite-link').innerText());
  await expect(moss.button('Join')).toBeVisible();
});
