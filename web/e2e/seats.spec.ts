// Getting in, being kept out, and keeping a seat through whatever a browser does.

import { ChatKind, Reason } from '../../shared/protocol/protocol.ts';
import { expect, test } from './fixtures.ts';
import { Gate } from './rig/gate.ts';
import { Player } from './rig/player.ts';

test('a duplicated tab takes the seat, and the first says so and stops', async ({ newPlayer, server }) => {
  const ada = await newPlayer('Ada');
  const code = await ada.host();
  let redialled = 0;
  ada.page.on('websocket', () => redialled++);
  // Like "Duplicate tab", this copies the session storage.
  const [tab] = await Promise.all([
    ada.page.waitForEvent('popup'),
    ada.page.evaluate(() => void open(location.href)),
  ]);
  const twin = new Player(tab, 'Ada', server);
  await expect(twin.button('Start')).toBeVisible();
  await expect(ada.page.getByText('another tab')).toBeVisible();
  await twin.say('still here');
  await expect(twin.messages).toContainText('still here');
  expect(redialled).toBe(0);
  expect((await server.room(code)).players.filter(({ bot }) => !bot)).toHaveLength(1);

  await ada.button('Use this tab').click();
  await expect(ada.button('Start')).toBeVisible();
  await expect(tab.getByText('another tab')).toBeVisible();
});

test('a full room offers to watch, and a spectator takes the seat that comes free', async ({
  newPlayer,
  server,
}) => {
  const code = await server.createRoom({ seats: 2 });
  const [ada, ben, cat] = [await newPlayer('Ada'), await newPlayer('Ben'), await newPlayer('Cat')];
  await ada.join(code);
  await ben.join(code);
  await cat.knock(code);
  await expect(cat.page.getByText('room is full')).toBeVisible();
  await cat.button('Watch').click();
  await expect(cat.button('No seat is free')).toBeDisabled();

  await ben.button('Leave').click();
  await ben.page.close();
  await ada.button('Start').click();
  await expect(cat.page.getByRole('status').filter({ hasText: 'Watching' })).toContainText('whole arena');
  await cat.button('Follow next').click();
  await expect(cat.page.getByRole('status').filter({ hasText: 'Watching' })).toContainText('Ada');
  await cat.button('Take a seat').click();
  await expect(cat.button('Dash')).toBeVisible();
});

test('each refusal says why and offers a next step', async ({ newPlayer, server }) => {
  const code = await server.createRoom();
  const [ada, ben] = [await newPlayer('Ada'), await newPlayer('Ben')];
  await ada.join(code);
  await ben.page.goto('r/CCCCCC');
  await expect(ben.heading('No such room')).toBeVisible();
  await expect(ben.button('Play')).toBeVisible();

  await ada.box('Password').fill('open sesame');
  await ada.button('Save').click();
  await ada.button('Lock room').click();
  await expect(ada.page.getByText('Password · Locked')).toBeVisible();
  await ben.knock(code);
  await expect(ben.page.getByText('has locked this room')).toBeVisible();
  // A page that is looked at tries again by itself, which would take the button away.
  await ben.page.evaluate(() =>
    Object.defineProperty(document, 'hidden', { value: true, configurable: true }),
  );
  await ada.button('Unlock room').click();
  await expect(ada.button(/^Lock room/)).toBeVisible();
  await ben.button('Try again').click();
  await ben.page.evaluate(() => Reflect.deleteProperty(document, 'hidden'));
  await ben.page.getByLabel('Password').fill('open barley');
  await ben.button('Join').click();
  await expect(ben.page.getByText("not this room's password")).toBeVisible();
  await ben.page.getByLabel('Password').fill('open sesame');
  await ben.button('Join').click();

  await ada.button(/^Ben/).click();
  await ada.button('Ban from room').click();
  await ada.button(/^Ban$/).click();
  await expect(ben.page.getByText('The host banned you')).toBeVisible();
  await ben.knock(code);
  await expect(ben.page.getByText('You are banned')).toBeVisible();
  await expect(ben.button('Play in another room')).toBeVisible();

  await ada.button('Menu').click();
  await ada.button('Bans').click();
  await ada.button(/^Lift.*Ben/).dblclick();
  await expect(ada.page.getByText('Nobody is banned')).toBeVisible();
  await expect(ada.page.getByRole('alert')).toBeEmpty();
  await ben.knock(code);
  await expect(ben.heading('password')).toBeVisible();

  await server.api('admin/bans', 'POST', { address: '127.0.0.1' });
  await ben.knock(code);
  await expect(ben.page.getByText('banned from this server')).toBeVisible();
  await expect(ben.page.getByRole('button')).toHaveText(['Home']);
});

test('a dropped link shows a banner and resumes, and a blocked one says so', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  let blocked = true;
  const links = [];
  await ada.page.routeWebSocket(/\/ws(\?cookie=later)?$/, (socket) => {
    links.push(socket);
    if (blocked) socket.close();
    else socket.connectToServer();
  });
  await ada.open();
  await ada.button('Host a game').click();
  await expect(ada.heading('Can’t reach the game')).toBeVisible();
  blocked = false;
  await ada.button('Try again').click();
  await ada.admitted();

  blocked = true;
  await links.at(-1).close();
  await expect(ada.page.getByRole('alert')).toContainText('Reconnecting');
  blocked = false;
  await expect(ada.page.getByRole('alert')).toBeEmpty();
  expect(await ada.onServer()).toMatchObject({ host: true, connected: true });
});

test('Back keeps the seat, and a stale page reloads once and carries on', async ({ newPlayer, server }) => {
  const ada = await newPlayer('Ada');
  let loads = 0;
  ada.page.on('load', () => loads++);
  await ada.page.addInitScript(() => {
    if (performance.getEntriesByType('navigation')[0].type === 'reload') return;
    const find = document.querySelector.bind(document);
    document.querySelector = (selector) =>
      selector.includes('glimwick-build') ? { content: 'old' } : find(selector);
  });
  const code = await ada.host();
  expect(loads).toBe(2);

  const { id } = await ada.onServer();
  await ada.page.goBack();
  await ada.page.getByRole('link', { name: `Return to room ${code}` }).click();
  await expect(ada.button('Start')).toBeVisible();
  expect((await server.room(code)).players.filter(({ bot }) => !bot)).toMatchObject([{ id }]);
});

test('Play after Back returns to the same seat, and seats no twin', async ({ newPlayer, server }) => {
  const ada = await newPlayer('Ada');
  await ada.play();
  const { id } = await ada.onServer();
  await ada.page.goBack();
  await ada.button('Play').click();
  await ada.playing();
  expect((await server.room(ada.code)).players.filter(({ bot }) => !bot)).toMatchObject([
    { id, connected: true },
  ]);
});

test.describe(() => {
  // Idlers are looked at every 2 s. With a shorter timeout, the warning could come in one batch with the welcome.
  test.use({ flags: { 'idle-timeout': '5s', bots: 0 } });

  test('an idler is warned, removed, and let back in', async ({ newPlayer }) => {
    const ada = await newPlayer('Ada');
    const gate = await Gate.on(ada.page);
    const isRemoval = ({ type, reason }) => type === 'Goodbye' && reason === Reason.Idle;
    gate.stopAt(({ type, kind }) => type === 'Chat' && kind === ChatKind.Warning);
    await ada.open();
    await ada.button('Play').click();
    await expect(ada.clock).toBeVisible();

    gate.stopAt(isRemoval);
    await expect(ada.page.getByRole('alert').getByRole('button')).toHaveText('I’m here');
    gate.open();
    await expect(ada.heading('You dozed off')).toBeVisible();

    gate.stopAt(isRemoval);
    await ada.button('Go back in').click();
    await expect(ada.clock).toBeVisible();
  });
});

test.describe('a full server', () => {
  test.use({ flags: { 'max-connections': 1 } });

  test('says so, keeps the seats that it has, and the page gets in by itself when there is space', async ({
    newPlayer,
  }) => {
    const [ada, ben] = [await newPlayer('Ada'), await newPlayer('Ben')];
    const code = await ada.host();
    await ben.knock(code);
    await expect(ben.heading('The server is full')).toBeVisible();
    await expect(ben.button('Try again')).toBeVisible();
    await expect(ben.page.getByRole('timer')).toContainText('Next try in');

    await ada.page.reload();
    await expect(ada.button('Start')).toBeVisible();
    await ada.button('Leave').click();
    await expect(ben.button('Start')).toBeVisible({ timeout: 45_000 });
  });
});
