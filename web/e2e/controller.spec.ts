import { Buttons } from '../../shared/motion/motion.ts';
import { EventKind } from '../../shared/protocol/protocol.ts';
import { expect, test } from './fixtures.ts';
import { audit, NARROW } from './rig/audit.ts';
import { INSECURE_HOST } from './rig/chromium.ts';
import { bytesFetched, MOST_CONTROLLER_BYTES } from './rig/download.ts';
import { fingersOn } from './rig/fingers.ts';
import { EAST, NORTH, Wire } from './rig/wire.ts';

test('a phone is a controller within its budget, and keeps its seat in the full game and back', async ({
  newPlayer,
  server,
}) => {
  const code = await server.createRoom({ bots: 0, moths: 'off', weather: 'off', roundSeconds: 600 });
  // Plain http gets gzip, which is the larger download.
  const baseURL = server.url.replace('127.0.0.1', INSECURE_HOST);
  const ada = await newPlayer('Ada', { ...NARROW, isMobile: true, baseURL });
  const { page } = ada;
  const wire = new Wire(page);
  const touch = await fingersOn(page);
  await page.addInitScript(() => {
    window.felt = { buzzes: 0, locks: 0 };
    navigator.vibrate = () => ++window.felt.buzzes > 0;
    navigator.wakeLock = { request: async () => ++window.felt.locks && new EventTarget() };
  });
  const seats = async () => (await server.room(code)).players.map(({ id, name }) => ({ id, name }));

  await ada.knock(`${code}/controller`);
  await ada.button('Start').tap();
  await expect.poll(() => page.evaluate(() => window.felt)).toEqual({ buzzes: 1, locks: 1 });
  expect(wire.latest('Roster').members).toMatchObject([{ name: 'Ada', seated: true, atScreen: true }]);
  expect(await page.evaluate(bytesFetched)).toBeLessThanOrEqual(MOST_CONTROLLER_BYTES);
  await expect(page.locator('canvas')).toHaveCount(0);
  await audit(ada, 'the pad');

  const { x, y } = await page.locator('[data-stick=move]').boundingBox();
  await touch('Start', { 1: [x + 50, y + 50] });
  await touch('Move', { 1: [x + 90, y + 50] });
  await wire.steers(EAST);
  await touch('End');
  await wire.presses(Buttons.Dash, () => ada.button('Dash').tap());
  await page.keyboard.down('w');
  await wire.steers(NORTH);
  await page.keyboard.up('w');
  await ada.button('Where am I?').tap();
  const isLocated = ({ events }) => events?.some(({ kind }) => kind === EventKind.Located);
  await expect.poll(() => wire.received.some(isLocated)).toBe(true);

  const before = await seats();
  const atScreen = () => wire.latest('Roster').members.some((member) => member.atScreen);
  await ada.button('Menu').tap();
  await page.getByRole('link', { name: 'Show the game here' }).tap();
  await expect(ada.clock).toBeVisible();
  expect(atScreen()).toBe(false);
  await page.goBack();
  await expect(ada.button('Where am I?')).toBeVisible();
  await expect.poll(atScreen).toBe(true);
  expect(await seats()).toEqual(before);
});

test('a controller finds its seat again by itself when the network comes back', async ({
  newPlayer,
  server,
}) => {
  const code = await server.createRoom();
  const ada = await newPlayer('Ada', NARROW);
  const { page } = ada;
  let online = true;
  await page.routeWebSocket(/\/ws/, (socket) => (online ? socket.connectToServer() : socket.close()));
  await ada.knock(`${code}/controller`);
  await ada.admitted();

  // A phone that is locked for long drops the page, and loads it again before it has a network.
  online = false;
  await page.reload();
  await expect(ada.heading('Can’t reach the game')).toBeVisible();
  online = true;
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expect(ada.button('Start')).toBeVisible();
  expect((await server.room(code)).players.filter(({ bot }) => !bot)).toMatchObject([{ name: 'Ada' }]);
});

test('a controller’s own catalogue has the page’s words and the server’s', async ({ newPlayer }) => {
  const { page } = await newPlayer('Ada', { ...NARROW, locale: 'ru' });
  await page.goto('r/XXXXXX/controller');
  await page.locator('.button.primary').tap();
  await expect(page.locator('.notice bdi')).toHaveText(/^[^a-z]+$/);
  await expect(page.getByRole('heading')).toHaveText(/^[^a-z]+$/);
});
