// Every screen in the pseudo-locale, on a desktop and on a phone: nothing is English, clipped or overlapping.

import type { Page, WebSocketRoute } from '@playwright/test';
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
import { disguise } from '../src/i18n/pseudo.ts';
import { test as base, expect } from './fixtures.ts';
import { WITH_EVERYTHING } from './rig/everything.ts';
import { saveMap } from './rig/maps.ts';
import { PseudoReader } from './rig/pseudo-reader.ts';
import { checkIn, showLarge } from './rig/tournament.ts';

const test = base.extend<{ words: string[]; newReader: (touch: boolean) => Promise<PseudoReader> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  words: ({}, use) => use(['Ada', 'Ben', 'Cat']),
  newReader: ({ newPlayer, words }, use) =>
    use(async (hasTouch) => new PseudoReader((await newPlayer('', { hasTouch })).page, words, hasTouch)),
});

test.use({ frameRate: 4 });

async function knock(reader: PseudoReader, name: string, code: string, button = 'Join'): Promise<void> {
  await reader.open(`r/${code}`);
  await reader.find('textbox', 'Name').fill(name);
  await reader.press(button);
}

/** Rewrites what the server sends, so that the HUD has the same to show on every run, for as long as it takes. */
async function stage(page: Page) {
  const latest = new Map<string, ServerMessage>();
  let link: WebSocketRoute;
  let [you, frames] = [0, 0];
  const staged = {
    flags: Flags.Burning | Flags.Magnet | Flags.Leader,
    weather: { weather: Weather.Rain, coming: Weather.Rain, comingAt: 0 } as object,
    hosted: true,
    hidden: false,
    /** Sends the latest message of a type again, with what has been changed here. */
    repeat: (type: string) => send([latest.get(type) as ServerMessage]),
  };
  // A house rule shouts when the bots give it cause.
  const isKept = (message: ServerMessage) => message.type !== 'Chat' || message.kind !== ChatKind.Shout;
  const rewrite = (message: ServerMessage) => {
    latest.set(message.type, message);
    if (message.type === 'Welcome') you = message.you;
    if (message.type === 'Garden') Object.assign(message, staged.weather);
    if (message.type === 'Roster') message.hosted = staged.hosted;
    if (message.type === 'Sync') for (const entry of message.scores) entry.score = 120;
    if (message.type === 'Own' && staged.hidden)
      Object.assign(message, { mayDim: true, shutters: { closed: true, dark: HIDE_STEPS, open: 0 } });
    if (message.type === 'Results')
      for (const standing of message.standings) Object.assign(standing, { stolen: 9, banked: 9, xp: 9 });
    if (message.type === 'Frame') {
      for (const lantern of message.lanterns) if (lantern.id === you) lantern.flags = staged.flags;
      const who = message.lanterns.find(({ id }) => id !== you)?.id ?? 0;
      message.events = frames++ % 40 ? [] : [{ kind: EventKind.Hit, who, whom: you, amount: 12, x: 0, y: 0 }];
    }
    return encode(SERVER_MESSAGES, message);
  };
  const send = (messages: ServerMessage[]) => link.send(Buffer.concat(messages.filter(isKept).map(rewrite)));
  await page.routeWebSocket(/\/ws(\?cookie=later)?$/, (socket) => {
    link = socket;
    socket.connectToServer().onMessage((data) => send(decodeServer(data as Buffer)));
  });
  return staged;
}

test('the pages outside a room, and refusals', async ({ newReader, server, words, allowedErrors }) => {
  allowedErrors.push(/404.*(nowhere|api\/replays|profile\/recover)/);
  const code = await server.createRoom({ public: true, password: 'secret', mode: 'teams' });
  const other = await server.createRoom({ public: true, rules: ['king-of-the-beacon'] });
  words.push(code, other, 'CCCCCC', 'XXXXX');
  const ada = await newReader(true);
  const { page } = ada;

  await ada.open('');
  await ada.check('home', page.locator(`a[href$="${code}"]`));
  await ada.checkDialog('Settings');
  await ada.open('how-to-play');
  await ada.check('guide', ada.find('heading', 'How to play'));
  await ada.open('nowhere');
  await ada.check('no-page', ada.find('heading', 'Nothing grows here'));
  await ada.open('replay/CCCCCC');
  await ada.check('no-replay', ada.find('heading', 'No replay to show'));
  await ada.open('r/CCCCCC');
  await ada.check('no-room', ada.find('heading', 'No such room'));
  await ada.open(`r/${code}`);
  await ada.check('join', ada.find('heading', 'You’re invited!'));
  await ada.checkDialog('Join', 'What’s the password?');

  await ada.open('leaderboard');
  await ada.check('leaderboard-empty', page.locator('.absence'));
  const entries = ['Ada', 'Ben'].map((name, index) => ({
    rank: index + 1,
    name,
    level: 12,
    look: 0,
    score: 1200,
    rounds: 5,
  }));
  await page.route('**/api/leaderboard*', async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), entries, you: entries[1] } }),
  );
  await page.reload();
  await ada.check('leaderboard', page.getByRole('table'));

  await ada.open('profile');
  await ada.check('profile-empty', ada.find('heading', 'Your data'));
  await ada.press('Enter a code');
  await ada.find('textbox', 'Recovery code').fill('0'.repeat(20));
  await ada.press('Recover');
  await ada.check('enter-a-code', page.locator('dialog .error:not(:empty)'));
  await ada.press('Close');
  await ada.checkDialog('Get a code');
  await ada.checkDialog('Make my code', 'Your recovery code');
  await ada.press('Close');
  await ada.checkDialog('Sign out');
  await ada.press('Close');
  await ada.checkDialog('Delete profile');
});

test('the gallery, a map, the picker and the daily garden', async ({ newReader, server, words }) => {
  const [ada, ben] = [await newReader(true), await newReader(true)];
  await ada.open('maps');
  const id = await saveMap(ada.page, 'Cat', '?publish=true');
  words.push(id, server.url);
  await ada.check('gallery', ada.page.locator('.map-list'));
  await ada.open(`m/${id}`);
  await ada.check('own-map', ada.find('button', 'Delete map'));
  await ada.checkDialog('Delete map', 'Delete this map?');
  await ben.open(`m/${id}`);
  await ben.checkDialog('Report this map');
  await ben.press('Close');
  await ben.press('Host a game');
  await ben.press('Choose a map');
  words.push(new URL(ben.page.url()).pathname.slice('/r/'.length));
  await ben.check('picker', ben.page.locator('.map-list'));

  const you = { rank: 1, name: 'Ada', score: 120, replay: 'CCCCCC' };
  await ada.page.route('**/api/daily', async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), entries: [you], people: 1, you } }),
  );
  await ada.open('daily');
  await ada.check('daily', ada.page.getByRole('table'));
});

test('a lobby, its dialogs and its chat', async ({ newReader, server, words }) => {
  const code = await server.createRoom({ mode: 'teams', seats: 2, rules: ['king-of-the-beacon'] });
  words.push(code);
  const [ada, ben, cat] = [await newReader(false), await newReader(true), await newReader(true)];
  await knock(ada, 'Ada', code);
  await expect(ada.find('button', 'Start')).toBeVisible();
  await knock(ben, 'Ben', code);
  await ben.press('Ready');
  await knock(cat, 'Cat', code);
  await cat.check('full', cat.find('heading', 'No seat is free'));
  await cat.press('Watch');
  await cat.check('lobby-spectator', cat.find('button', 'No seat is free'));
  await ada.check('lobby-host', ada.page.locator('.watchers'));
  await ben.check('lobby-guest', ben.page.locator('.watchers'));
  await cat.page.close();

  await ben.say('/w Ada Cat');
  await ben.say('/help');
  await ben.say('/who');
  await ben.say('/start');
  await ben.check('chat', ben.page.locator('.chat-log .error'));

  for (const dialog of ['Invite friends', 'Room settings', 'How to play', 'People']) {
    await ada.press('Menu');
    await ada.checkDialog(dialog);
    await ada.press('Close');
  }
  const card = ada.page.locator('.card', { hasText: 'Ben' });
  await ada.press(card);
  await ada.check('member', ada.find('button', 'Make host'));
  await ada.checkDialog('Make host', 'Hand the room over?');
  await ada.press('Cancel');
  await ada.press(card);
  await ada.checkDialog('Kick', 'Kick this player?');
  await ada.press('Kick');
  await ben.check('kicked', ben.find('heading', 'You were removed'));

  await knock(ben, 'Ben', code);
  await ada.press(card);
  await ada.checkDialog('Ban from room', 'Ban this player?');
  await ada.press('Ban');
  await ben.check('banned', ben.find('button', 'Play in another room'));
  await ada.press('Menu');
  await ada.checkDialog('Bans');
});

test('a round, its results, its replay and the profile that it fills', async ({
  newReader,
  server,
  words,
}) => {
  const code = await server.createRoom({
    mode: 'teams',
    bots: 4,
    roundSeconds: 600,
    rules: ['king-of-the-beacon'],
  });
  const [ada, ben] = [await newReader(false), await newReader(true)];
  const [, staged] = [await stage(ada.page), await stage(ben.page)];
  await knock(ada, 'Ada', code);
  await expect(ada.find('button', 'Start')).toBeVisible();
  await knock(ben, 'Ben', code);
  await ben.press('Ready');
  await ada.press('Start');
  await expect.poll(async () => (await server.room(code)).phase).toBe('play');
  const bots = async () => (await server.room(code)).players.filter(({ bot }) => bot).map(({ name }) => name);
  words.push(code, ...(await bots()));

  await ben.check('round-touch', ben.page.locator('.hud:not(:has(.callout)) .feed li'));
  Object.assign(staged, { flags: Flags.HugeLoad, hidden: true });
  await ben.press(ben.page.locator('.ability.dim'));
  await ben.check('round-dimmed', ben.page.locator('.hud:not(:has(.callout)) .statuses .cover'));
  await ada.page.keyboard.press('F3');
  await ada.check('round-mouse', ada.page.locator('.net-graph'));
  Object.assign(staged, {
    flags: Flags.Snuffed,
    hidden: false,
    weather: { weather: Weather.Clear, coming: Weather.Storm, comingAt: 30_000 },
  });
  staged.repeat('Garden');
  await ben.check('snuffed', ben.page.locator('.callout.snuffed'));
  await ben.press('All scores');
  await ben.check('scores', ben.page.locator('.score-table'));
  await ben.press(ben.page.locator('.score-table'));

  await ada.checkDialog('Menu');
  await ada.press('Pause');
  await ada.check('paused-host', ada.page.locator('.callout.paused'));
  await ben.check('paused-guest', ben.page.locator('.callout.paused'));
  await ben.press('Menu');
  await ben.checkDialog('Leave room', 'Leave this round?');
  await ben.press('Cancel');
  await ben.press('Menu');
  await ben.checkDialog('Just watch', 'Give up your seat?');
  await ben.press('Watch anyway');
  await ada.press('Resume');
  await expect.poll(bots).toHaveLength(3);
  words.push(...(await bots()));
  await ben.check('spectator', ben.page.locator('.hud:not(:has(.callout)) .spectator-bar'));
  await ben.press('Follow next');
  await ben.check('spectator-following', ben.find('button', 'Whole arena'));

  await ada.press('Menu');
  await ada.press('End round');
  const replay = ada.find('link', 'Watch replay');
  await ada.check('results-host', replay);
  await ben.check('results-spectator', ben.page.locator('.results'));
  staged.hosted = false;
  staged.repeat('Roster');
  await ben.check('results-hostless', ben.page.locator('.next-round'));

  await ben.page.goto((await replay.getAttribute('href')) ?? '');
  await ben.press('Pause');
  await ben.check('replay', ben.find('button', 'Play'));
  await ben.page.getByRole('slider', { name: disguise('Position') }).press('End');
  await ben.check('replay-end', ben.page.locator('.callout b'));
  await ben.page.close();

  await ada.open('profile');
  await ada.check('profile', ada.page.getByRole('table'));
});

test.describe('a mode that shows all that one can', () => {
  test.use({ flags: WITH_EVERYTHING });

  test('in the lobby, the round and the results', async ({ newReader, server, words }) => {
    const code = await server.createRoom({ game: 'everything', bots: 3, roundSeconds: 600 });
    const ada = await newReader(false);
    const { page } = ada;
    await knock(ada, 'Ada', code);
    await ada.press('Start');
    await expect.poll(async () => (await server.room(code)).phase).toBe('play');
    words.push(code, ...(await server.room(code)).players.map(({ name }) => name));

    await ada.check('mode-goal', page.locator('.hud:not(:has(.callout)) .carrying'));
    await ada.say('/night');
    await ada.check('mode-night', page.locator('.peril'));
    await ada.say('/wisp');
    await ada.check('mode-wisp', page.locator('.hud:not(:has(.callout)) .hint.state'));
    await page.keyboard.down('Tab');
    await ada.check('mode-scores', page.locator('.score-table'));
    await page.keyboard.up('Tab');
    await ada.press('Menu');
    await ada.checkDialog('How to play');
    await ada.press('Close');

    await ada.say('/lose');
    await ada.check('mode-lost', page.locator('.company'));
    await ada.press('Back to lobby');
    await ada.check('mode-lobby', page.locator('.game-cards'));
  });
});

test('the map editor', async ({ newReader, words }) => {
  words.push('"Z"');
  const ada = await newReader(true);
  const { page } = ada;
  await ada.open('editor');
  await ada.check('editor', page.locator('.editor-note.good'));
  await ada.press('Test with bots');
  await expect(ada.find('checkbox', 'Heat map')).toBeVisible({ timeout: 60_000 });
  await page.getByRole('application').press('z');
  await ada.check('editor-tested', page.locator('[aria-live] button.editor-note').filter({ hasText: '"Z"' }));
  for (const dialog of ['Resize', 'Map as text', 'Drawings', 'How to draw']) {
    await ada.checkDialog(dialog);
    await ada.press('Close');
  }
});

test('a tournament', async ({ newReader, words }) => {
  const ada = await newReader(false);
  await ada.open('t');
  await ada.check('tournament-making', ada.find('button', 'Open the check-in'));
  await ada.press('Open the check-in');
  await expect(ada.find('heading', 'Check in to play')).toBeVisible();
  const code = /\/t\/(\w+)/.exec(ada.page.url())?.[1] as string;
  await checkIn(ada.page, code, 'Ben', 'Cat', 'Dot');
  words.push('Dot', code);
  await ada.check('tournament-check-in', ada.find('heading', 'Check in to play'));
  await ada.find('textbox', 'Name').fill('Ada');
  await ada.press('Check in');
  await ada.check('tournament-checked-in', ada.find('button', 'Start the tournament'));
  await ada.checkDialog('People');
  await ada.press('Close');
  await ada.checkDialog('Call off', 'Call the tournament off?');

  for (const finished of [false, true]) {
    await showLarge(ada.page, code, ['Ada', 'Ben', 'Cat'], finished);
    await ada.open(`t/${code}`);
    await ada.check(`tournament-${finished ? 'ceremony' : 'bracket'}`, ada.page.getByRole('article'));
  }
});

test('reserving, kept settings and a cup', async ({ newReader, server, words }) => {
  test.slow();
  const ada = await newReader(true);
  await ada.open('');
  await ada.find('textbox', 'Name').fill('Ada');
  await ada.checkDialog('Reserve a room for later', 'Reserve a room');
  await ada.find('textbox', 'Title').fill('Cat');
  await ada.page
    .locator('[type=datetime-local]')
    .fill(new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 16));
  await ada.press('Reserve');
  const link = await ada.page.getByText('#host=').innerText();
  words.push(link, link.replace(/#.*/, ''), /r\/(\w+)#/.exec(link)?.[1] ?? '', server.url);
  await ada.check('reserved', ada.find('link', 'Add to calendar'));
  await ada.press('Enter and set it up');
  await ada.say('/set bots 0');
  await ada.say('/set cupPlaylist sparks:maze,sparks:any');
  await ada.check('cup-lobby', ada.find('button', 'Any map'));
  await ada.press('Kept settings');
  await ada.press('Keep this room’s settings');
  await ada.check('kept-settings', ada.find('button', 'Use'));
  await ada.press('Close');
  const playRound = async (button: string) => {
    await ada.press(button);
    await expect
      .poll(async () => (await server.room(words.at(-2) ?? '')).phase, { timeout: 15_000 })
      .toBe('play');
    await ada.press('Menu');
    await ada.press('Hold the next round');
    await ada.press('End round');
  };
  await playRound('Start');
  await ada.check('cup-break', ada.page.locator('.cup-table'));
  await ada.checkDialog('Call off the cup', 'Call the cup off?');
  await ada.press('Cancel');
  await playRound('Start now');
  await ada.check('cup-champion', ada.find('heading', 'You are the champion!'));
});
