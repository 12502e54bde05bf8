// Coming back, by whatever way, finds the same seat under the right name, and never a second one.

import { expect, test } from './fixtures.ts';
import { Player } from './rig/player.ts';
import type { Site } from './rig/site.ts';
import { Wire } from './rig/wire.ts';

const peopleIn = async (server: Site, code: string) =>
  (await server.room(code)).players.filter(({ bot }) => !bot);

test('a mangled or mistyped invite finds its room, and a closed tab its seat', async ({
  newPlayer,
  server,
}) => {
  const code = await server.createRoom({ password: 'moon' });
  const ada = await newPlayer('Ada');
  const context = ada.page.context();
  const addresses: string[] = [];
  context.on('request', (request) => addresses.push(request.url()));
  ada.page.on('websocket', (socket) => addresses.push(socket.url()));

  await test.step('a wrong code is not called an invite, and can be mended', async () => {
    await ada.page.goto('r/CCCCCC');
    await expect(ada.heading('No such room')).toBeVisible();
    await expect(ada.box('Room code')).toHaveValue('CCCCCC');
    await ada.box('Room code').fill(code.toLowerCase());
    await ada.button('Join').click();
    await expect(ada.heading('You’re invited!')).toBeVisible();
  });

  await test.step('the signs that a chat program leaves on a link are ignored', async () => {
    await ada.knock(`${code}”。\u200b`);
    await ada.page.getByLabel('Password').fill('moon');
    await ada.button('Join').click();
    await expect(ada.page).toHaveURL(`${server.url}r/${code}`);
  });

  await test.step('a reload keeps the chat', async () => {
    await ada.say('before the reload');
    await expect(ada.messages).toContainText('before the reload');
    await ada.page.reload();
    await expect(ada.messages).toContainText('before the reload');
  });

  const { id } = await ada.onServer();
  const again = new Player(await context.newPage(), 'Ada', server);
  await test.step('a new tab has the seat of a closed one, with no password', async () => {
    const device = await ada.page.evaluate(() => JSON.parse(localStorage['glimwick.device']).value);
    await ada.page.close();
    await expect.poll(() => peopleIn(server, code)).toMatchObject([{ connected: false }]);
    await again.join(code);
    expect(await peopleIn(server, code)).toMatchObject([{ id, name: 'Ada', host: true, connected: true }]);
    expect(addresses.join() + server.log).not.toContain(device);
  });

  await test.step('the home page offers no return to a room that has closed', async () => {
    await again.page.goto('./');
    await expect(again.page.getByRole('link', { name: 'Return to room' })).toBeVisible();
    await server.api(`admin/rooms/${code}`, 'DELETE');
    await again.page.reload();
    await expect(again.button('Play')).toBeVisible();
    await expect(again.page.getByText('Return to room')).toHaveCount(0);
  });
});

test('Play seats nobody twice, and never under a name that has gone', async ({ newPlayer, server }) => {
  const ada = await newPlayer('Ada');
  const { page } = ada;
  // A link that is cut stays open at both ends, and carries nothing.
  const links: { cut: boolean }[] = [];
  await page.routeWebSocket(/\/ws(\?cookie=later)?$/, (socket) => {
    const [link, upstream] = [{ cut: false }, socket.connectToServer()];
    links.push(link);
    socket.onMessage((data) => link.cut || upstream.send(data));
    socket.onClose(() => link.cut || upstream.close());
    upstream.onMessage((data) => link.cut || socket.send(data));
  });
  await ada.open();
  await page.getByRole('link', { name: 'How to play' }).click();
  await ada.button('Play').evaluate((button: HTMLElement) => [button.click(), button.click()]);
  await ada.playing();
  const { code } = ada;
  expect(links).toHaveLength(1);

  await test.step('in a round, How to play has no Play', async () => {
    await ada.button('Menu').click();
    await ada.button('How to play').click();
    await expect(page.getByRole('dialog', { name: 'How to play' }).getByRole('button')).toHaveCount(1);
    await ada.button('Close').click();
  });

  await test.step('a stall is shown, and Play after a Leave that was never heard takes the same seat', async () => {
    links[0].cut = true;
    await expect(page.getByRole('alert')).toContainText('The connection has stalled');
    await ada.button('Menu').click();
    await ada.leaveRound();
    await expect(page.getByRole('status')).toBeEmpty();
    await ada.button('Play').click();
    await ada.playing();
    expect(await peopleIn(server, code)).toMatchObject([{ name: 'Ada', connected: true }]);
  });

  await test.step('Back, another name and Play rename the seat', async () => {
    await page.goBack();
    await expect.poll(() => peopleIn(server, code)).toMatchObject([{ connected: false }]);
    await ada.box('Name').fill('Moss');
    await ada.button('Play').click();
    await expect.poll(() => peopleIn(server, code)).toMatchObject([{ name: 'Moss', connected: true }]);
    await ada.playing();
  });

  await test.step('they do so too when the server has not heard that the old link is gone', async () => {
    links.at(-1).cut = true;
    await page.goBack();
    await ada.box('Name').fill('Reed');
    await ada.button('Play').click();
    await expect.poll(() => peopleIn(server, code)).toMatchObject([{ name: 'Reed', connected: true }]);
    await ada.playing();
  });

  await test.step('so does another profile', async () => {
    await page.goBack();
    await page.getByRole('link', { name: 'Profile' }).click();
    await ada.button('Get a code').click();
    await ada.button('Make my code').click();
    await expect(page.getByRole('dialog', { name: 'Your recovery code' })).toBeVisible();
    await page.goto('profile');
    await ada.button('Delete profile').click();
    await ada.button('Delete for good').click();
    await expect(page.getByText('Nothing is stored')).toBeVisible();
    await page.getByRole('link', { name: 'Home' }).click();
    const name = await ada.box('Name').inputValue();
    expect(name).not.toBe('Reed');
    await ada.button('Play').click();
    await expect.poll(() => peopleIn(server, code)).toMatchObject([{ name, connected: true }]);
  });

  await test.step('Play in a new tab asks for the room of a closed one, which may be on another node', async () => {
    const next = new Player(await page.context().newPage(), 'Ada', server);
    const wire = new Wire(next.page);
    await page.close();
    await next.page.goto('./');
    await next.button('Play').click();
    await next.admitted();
    expect(wire.sent[0]).toMatchObject({ type: 'Hello', code });
  });
});

test('a browser that has lost its storage and kept its cookie has its profile’s name', async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer('Ada');
  await ada.join(await server.createRoom({ public: true }));
  await ada.button('Start').click();
  await ada.playing();
  await ada.say('/end');
  await expect(ada.page.getByText(/^Saved/)).toBeVisible();
  await ada.button('Leave').click();
  await ada.page.evaluate(() => localStorage.clear());
  await ada.page.reload();
  await expect(ada.box('Name')).toHaveValue('Ada');
});
