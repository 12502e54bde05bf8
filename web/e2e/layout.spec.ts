// The HUD, the results and a replay on phones and on a desktop, with everything showing at once.

import type { Page } from '@playwright/test';
import { HIDE_STEPS } from '../../shared/motion/motion.ts';
import { encode } from '../../shared/protocol/codec.ts';
import { SERVER_MESSAGES } from '../../shared/protocol/messages.gen.ts';
import {
  ChatKind,
  decodeServer,
  EventKind,
  Flags,
  type ServerMessage,
  Weather,
} from '../../shared/protocol/protocol.ts';
import { expect, test } from './fixtures.ts';
import { WITH_EVERYTHING } from './rig/everything.ts';
import { layoutFaults, SCREENS, smallControls } from './rig/regions.ts';

test.use({ frameRate: 8 });

/** The widest letter that there is. */
const WIDE = '\ufdfd';
const ALWAYS = ['.hud-map', '.clock', '.weather', '.leaders', '.tool'];
const NOTES = ['.house-panels li', '.feed li'];
const ADVICE = ['.hint', '.statuses li'];
const CHAT = '.talk .chat-log p';

/** Rewrites what the server sends, so that all the HUD's parts have something to show for as long as it takes. */
async function crowdTheHud(page: Page) {
  const staged = { snuffed: false, announced: false };
  const chat = (kind: ChatKind, text: string): ServerMessage => ({
    type: 'Chat',
    kind,
    from: 0,
    name: 'Moss',
    to: '',
    text,
    urgent: false,
  });
  let [you, frames] = [0, 0];
  const rewrite = (message: ServerMessage): ServerMessage[] => {
    if (message.type === 'Welcome') you = message.you;
    if (message.type === 'Garden') message.coming = Weather.Storm;
    if (message.type === 'Garden') message.comingAt = 30_000;
    if (message.type === 'Own')
      Object.assign(message, { mayDim: true, shutters: { closed: true, dark: HIDE_STEPS, open: 0 } });
    if (message.type === 'Results')
      for (const standing of message.standings) Object.assign(standing, { stolen: 9, banked: 9, xp: 9 });
    if (message.type !== 'Frame') return [message];
    for (const lantern of message.lanterns.filter(({ id }) => id === you))
      lantern.flags = staged.snuffed
        ? Flags.Snuffed
        : Flags.Burning | Flags.Magnet | Flags.Leader | Flags.HugeLoad;
    if (frames++ % 20 > 0) return [message];
    const who = message.lanterns.find(({ id }) => id !== you)?.id ?? 0;
    message.events.push({ kind: EventKind.Hit, who, whom: who + 1, amount: 12, x: 0, y: 0 });
    return [
      message,
      staged.announced
        ? chat(
            ChatKind.Announcement,
            'The server restarts in five minutes. Your round will go on afterwards.',
          )
        : chat(ChatKind.Room, 'Meet me at the beacon'),
    ];
  };
  await page.routeWebSocket(/\/ws(\?cookie=later)?$/, (socket) => {
    socket.connectToServer().onMessage((data) => {
      const messages = decodeServer(data as Buffer).flatMap(rewrite);
      socket.send(Buffer.concat(messages.map((message) => encode(SERVER_MESSAGES, message))));
    });
  });
  return staged;
}

/** Checks each screen size, and leaves a picture of it in the test's folder. */
async function onEveryScreen(page: Page, state: string, faults: () => Promise<string[]>) {
  for (const screen of SCREENS) {
    const name = `${state}-${screen.width}x${screen.height}`;
    await page.setViewportSize(screen);
    await page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
    await expect.configure({ soft: true, timeout: 10_000 }).poll(faults, name).toEqual([]);
    await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  }
}

test('no part of a round, its results or its replay covers another', async ({ newPlayer, server }) => {
  const player = await newPlayer(WIDE.repeat(16), { hasTouch: true });
  const { page } = player;
  const staged = await crowdTheHud(page);
  const settings = { title: WIDE.repeat(40), rules: ['king-of-the-beacon'], bots: 8, roundSeconds: 600 };
  await player.join(await server.createRoom(settings));
  await player.button('Start').click();
  await player.playing();

  const playing = [...ALWAYS, '.ability'];
  await player.button(/^Dim/).tap();
  await onEveryScreen(page, 'round', async () => [
    ...(await layoutFaults(page, [...playing, '.hud-field', ...NOTES, ...ADVICE, CHAT])),
    ...(await layoutFaults(page, ['.ability.dim', '[data-stick]'])),
    ...(await layoutFaults(page, ['.statuses .cover'])),
    ...(await smallControls(page, '.abilities')),
  ]);
  staged.snuffed = true;
  await onEveryScreen(page, 'snuffed', () => layoutFaults(page, [...playing, '.callout', CHAT], NOTES));
  Object.assign(staged, { snuffed: false, announced: true });
  await onEveryScreen(page, 'banner', () =>
    layoutFaults(page, [...playing, '.hud-field', '.banner'], [...NOTES, ...ADVICE, CHAT]),
  );

  await player.button('Talk').click();
  await player.say('/end');
  const link = await page.getByRole('link', { name: 'Watch replay' }).getAttribute('href');
  const results = ['.room-header', '.awards', '.go-bar'];
  await onEveryScreen(page, 'results', async () => [
    ...(await layoutFaults(page, [...results, '.ceremony h1', '.podium'])),
    ...(await layoutFaults(page, [...results, '.banner'])),
  ]);

  await page.goto(link ?? '');
  await player.button('Follow next').click();
  await player.button('Pause').click();
  await onEveryScreen(page, 'replay', async () => [
    ...(await layoutFaults(
      page,
      [
        '.hud-map',
        '.hud-field',
        '.clock',
        '.leaders',
        '.tool',
        '.timeline',
        '.transport-title > *',
        '.spectator-bar',
        '.transport-buttons',
      ],
      ['.weather', ...NOTES],
    )),
    ...(await smallControls(page, '.hud')),
  ]);
});

test('with a mouse, and for a spectator, no part of the HUD covers another', async ({
  newPlayer,
  server,
}) => {
  const player = await newPlayer('Wick');
  const { page } = player;
  await crowdTheHud(page);
  const code = await server.createRoom({ bots: 8, roundSeconds: 600, mode: 'teams' });
  await player.join(code);
  await player.button('Start').click();
  await player.playing();
  await page.keyboard.press('F3');
  const talk = [CHAT, '.talk .input'];
  await onEveryScreen(page, 'mouse', () =>
    layoutFaults(page, [...ALWAYS, '.hud-field', '.ability', '.net-graph', ...ADVICE, ...talk], NOTES),
  );
  await page.goto('about:blank');

  const watcher = await newPlayer('Moss');
  await crowdTheHud(watcher.page);
  await watcher.open(`r/${code}`);
  await watcher.button(/watch/i).click();
  await watcher.button('Follow next').click();
  await onEveryScreen(watcher.page, 'watching', () =>
    layoutFaults(watcher.page, [...ALWAYS, '.hud-field', '.spectator-bar', '.feed li', ...talk]),
  );
});

test.describe('in a mode that shows all that one can', () => {
  test.use({ flags: WITH_EVERYTHING });

  test('no part of a round, its results or its replay covers another', async ({ newPlayer, server }) => {
    const player = await newPlayer(WIDE.repeat(16), { hasTouch: true });
    const { page } = player;
    const command = async (text: string) => {
      await page.setViewportSize({ width: 800, height: 500 });
      await player.say(text);
    };
    await player.join(await server.createRoom({ game: 'everything', bots: 8, roundSeconds: 600 }));
    await player.button('Start').click();
    await player.playing();

    const always = ['.hud-map', '.clock', '.leaders', '.tool'];
    const playing = [...always, '.ability', '.game-meter', '.hud-field', '.hint'];
    await onEveryScreen(page, 'mode', () => layoutFaults(page, playing, ['.statuses li']));
    await command('/night');
    await expect(page.locator('.peril')).toBeVisible();
    await onEveryScreen(page, 'night', () => layoutFaults(page, [...playing, '.carrying']));
    await command('/wisp');
    await onEveryScreen(page, 'wisp', () => layoutFaults(page, playing));
    await command('/out');
    await onEveryScreen(page, 'out', () =>
      layoutFaults(page, [...always, '.game-meter', '.hud-field', '.spectator-bar']),
    );

    await command('/lose');
    const link = await page.getByRole('link', { name: 'Watch replay' }).getAttribute('href');
    await onEveryScreen(page, 'lost', () =>
      layoutFaults(page, ['.room-header', '.ceremony h1', '.reason', '.company', '.awards', '.go-bar']),
    );

    await page.goto(link ?? '');
    await player.button('Follow next').click();
    await page.getByRole('slider', { name: 'Position' }).press('PageUp');
    await player.button('Pause').click();
    await onEveryScreen(page, 'mode-replay', () =>
      layoutFaults(page, [...always, '.game-meter', '.hud-field', '.transport']),
    );
  });
});
