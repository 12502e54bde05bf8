import { expect, test } from './fixtures.ts';
import { NARROW } from './rig/audit.ts';
import { fingersOn } from './rig/fingers.ts';
import type { Player } from './rig/player.ts';
import { Pads } from './rig/sofa.ts';
import { checkIn, makeTournament } from './rig/tournament.ts';

test.use({ frameRate: 8, viewport: { width: 1024, height: 576 }, flags: { bots: 4, 'round-seconds': 30 } });

const [A, B, Y, START, RIGHT] = [0, 1, 3, 9, 15];

function cardsOf({ page }: Player) {
  return page.getByRole('region', { name: 'People' }).getByRole('listitem');
}

function picture({ page }: Player, name: string) {
  return page.screenshot({ path: test.info().outputPath(`${name}.jpg`) });
}

/** Leans a stick east (1) or west (-1), or lets it go (0). */
type Control = (way: number) => Promise<unknown>;

async function stickOf({ page }: Player): Promise<Control> {
  const touch = await fingersOn(page);
  return async (way) => {
    if (way === 0) return touch('End');
    const { x, y } = await page.locator('[data-stick=move]').boundingBox();
    await touch('Start', { 1: [x + 60, y + 60] });
    await touch('Move', { 1: [x + 60 + way * 40, y + 60] });
  };
}

test('two pads, the keyboard and two phones play a cup at a screen, and a reload loses no seat', async ({
  newPlayer,
  server,
}) => {
  const screen = await newPlayer('Screen');
  const { page } = screen;
  const pads = await Pads.of(page);
  const calm = { bots: 0, moths: 'off', weather: 'off', standIn: false, roundSeconds: 600 };
  const code = await server.createRoom({
    ...calm,
    cupRounds: 2,
    cupPlaylist: 'sparks:clearing,sparks:clearing',
  });
  const seats = async () => (await server.room(code)).players;
  const places = async () => (await seats()).map(({ x, y }) => `${x} ${y}`);
  const phase = () => expect.poll(async () => (await server.room(code)).phase);

  await screen.join(code);
  await page.getByRole('link', { name: 'Play on one screen' }).click();
  await expect(page.getByRole('heading', { name: 'Scan to play' })).toBeVisible();
  await expect(cardsOf(screen)).toHaveCount(0);
  const joins = [() => pads.press(0, A), () => pads.press(1, A), () => page.keyboard.press('Enter')];
  for (const [before, join] of joins.entries()) {
    await join();
    await expect(cardsOf(screen)).toHaveCount(before + 1);
  }
  const controls: Control[] = [
    (way) => pads.hold(0, [way, 0]),
    (way) => pads.hold(1, [way, 0]),
    async (way) => {
      for (const key of ['ArrowLeft', 'ArrowRight']) await page.keyboard.up(key);
      if (way !== 0) await page.keyboard.down(way < 0 ? 'ArrowLeft' : 'ArrowRight');
    },
  ];
  for (const name of ['Ada', 'Ben']) {
    const phone = await newPlayer(name, { ...NARROW, isMobile: true });
    await phone.join(`${code}/controller`);
    controls.push(await stickOf(phone));
  }
  await pads.press(1, A);
  await expect(cardsOf(screen).nth(1).getByRole('img', { name: 'ready' })).toBeVisible();
  const [first = 0, second] = await pads.rumbles();
  expect([first, second]).toEqual([1, 1]);
  await pads.press(0, Y);
  await expect(cardsOf(screen).first()).toHaveClass(/located/);
  await picture(screen, 'lobby');

  const movesOnly = async (seat: number) => {
    await expect
      .poll(async () => JSON.stringify(await places()) === JSON.stringify(await restedPlaces()))
      .toBe(true);
    const before = await places();
    const moved = async () => (await places()).flatMap((place, i) => (place === before[i] ? [] : i));
    // A hedge may be in the way on one side.
    for (let way = 1; (await moved()).length === 0; way = -way) {
      await controls[seat](way);
      await page.waitForTimeout(400);
      await controls[seat](0);
    }
    expect(await moved()).toEqual([seat]);
  };
  const restedPlaces = () => page.waitForTimeout(400).then(places);
  const endRound = async () => {
    await page.keyboard.press('Escape');
    await screen.button('End round').click();
    await phase().toBe('results');
  };

  await pads.press(0, START);
  await phase().toBe('play');
  for (const seat of controls.keys()) await movesOnly(seat);
  await endRound();
  await expect(page.getByRole('list', { name: 'Standings' }).getByRole('listitem')).toHaveCount(5);
  await expect(page.getByRole('heading', { name: 'Cup table' })).toBeVisible();
  await picture(screen, 'break');
  await phase().toBe('play');

  const who = async () => (await seats()).map(({ id, name, connected }) => ({ id, name, connected }));
  const before = await who();
  await page.reload();
  await expect(page.getByText('unplugged')).toHaveCount(2);
  await expect.poll(who).toEqual(before);
  for (const seat of [1, 0, 2]) await movesOnly(seat);

  await pads.unplug(1);
  await expect(page.getByText('unplugged')).toHaveCount(1);
  await pads.press(3, A);
  controls[1] = (way) => pads.hold(3, [way, 0]);
  await movesOnly(1);
  expect(await who()).toEqual(before);

  await endRound();
  await expect(screen.heading(/is the champion|cup is shared/)).toBeVisible();
  await picture(screen, 'champion');
  await expect(async () => {
    await pads.hold(0, [0, 0]);
    await pads.hold(0, [0, 0], B);
    await expect.poll(seats, { timeout: 4000 }).toHaveLength(4);
  }).toPass();
});

test('a screen in a room of Play has no Start, and its pad votes', async ({ newPlayer, server }) => {
  const [ada, screen] = [await newPlayer('Ada'), await newPlayer('Screen')];
  const pads = await Pads.of(screen.page);
  await ada.play();
  const { code } = ada;
  await screen.page.goto(`r/${code}/screen`);
  await screen.admitted();
  await ada.page.close();
  await pads.press(0, A);
  const cards = screen.page.getByRole('region', { name: /vote for the next round/ }).getByRole('button');
  await expect(cards).toHaveCount(3);
  await expect(async () => {
    for (const button of [RIGHT, A]) await pads.press(0, button);
    await expect(cards.filter({ hasText: '1 vote' })).toHaveCount(1, { timeout: 1000 });
  }).toPass();
  await expect(screen.button(/Start/)).toHaveCount(0);
  await picture(screen, 'vote');
  expect((await server.room(code)).players.filter(({ host }) => host)).toEqual([]);
});

test('a tournament’s screen shows the check-in and then the final', async ({ newPlayer }) => {
  const [screen, ada] = [await newPlayer('Screen'), await newPlayer('Ada')];
  const { page } = screen;
  const { code, key } = await makeTournament(page, {
    title: 'Club night',
    heatSize: 4,
    advance: 2,
    waitSeconds: 10,
  });
  await page.goto(`t/${code}/screen`);
  await ada.open(`t/${code}`);
  await ada.button('Check in').click();
  await checkIn(page, code, 'Ben', 'Cy', 'Di');
  await expect(page.getByRole('heading', { name: 'Checked in: 4' })).toBeVisible();
  await picture(screen, 'check-in');
  await page.request.post(`api/tournaments/${code}/start`, { headers: { 'Glimwick-Key': key } });
  await expect(page.getByRole('region', { name: 'Bracket' })).toBeVisible();
  await picture(screen, 'bracket');
  await expect(page.getByRole('list', { name: 'Scores' }).getByRole('listitem')).toHaveCount(1);
  expect(page.url()).toMatch(/\/screen$/);
});
