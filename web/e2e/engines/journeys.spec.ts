// The main journeys, in each engine that the other browser tests do not run in.

import { By } from 'selenium-webdriver';
import { EventKind, Phase } from '../../../shared/protocol/protocol.ts';
import { distance } from '../rig/pilot.ts';
import { expect, test } from './fixtures.ts';
import { pictureOfArena } from './picture.ts';
import type { Player } from './player.ts';

test.use({ flags: { bots: 0, 'round-seconds': 30 } });

/** Well under what the garden has, and over what a canvas without it has. */
const [GARDEN_COLOURS, LANTERN_PIXELS] = [200, 200];

async function showsGarden({ driver }: Player, renderer: string): Promise<void> {
  await expect(async () => {
    const picture = await pictureOfArena(driver);
    expect(picture.renderer).toBe(renderer);
    expect(picture.colours).toBeGreaterThan(GARDEN_COLOURS);
    expect(picture.warm).toBeGreaterThan(LANTERN_PIXELS);
  }).toPass({ timeout: 60_000 });
}

/** Says whether `holds` has been true after any message since this call. A slow browser misses what is brief. */
function hears({ proxy }: Player, holds: () => boolean): () => boolean {
  let heard = false;
  proxy.listeners.push(() => {
    heard ||= holds();
  });
  return () => heard;
}

test('a player presses Play, throws, gathers and reaches the results', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  const { driver, pilot } = ada;
  await ada.open('?renderer=canvas');
  await ada.press('Play');
  await ada.playing();
  await showsGarden(ada, 'canvas');
  await pilot.walkACell();

  await test.step('a click on the arena throws', async () => {
    const thrown = hears(ada, () => !!pilot.frame?.throws.length);
    await pilot.walk(
      () => pilot.nearestSpark(),
      async () => {
        if (pilot.lantern()?.carried)
          await driver.actions().move({ x: 300, y: 200, duration: 0 }).click().perform();
        return thrown();
      },
    );
  });

  // Whether it runs depends on the machine: with no sound device, Firefox leaves it suspended.
  expect(await driver.executeScript(() => audioContexts.length), 'audio contexts').toBe(1);

  // The next round begins by itself, so a slow machine has another go.
  await pilot.walk(
    () => pilot.nearestSpark(),
    async () =>
      pilot.frame?.phase === Phase.Results && (await ada.text('[aria-label=Standings]')).includes('Ada'),
  );
});

test('a host invites a friend, and keeps the seat over a lost link, a reload and a restart', async ({
  newPlayer,
  server,
}) => {
  const [ada, ben] = await Promise.all([newPlayer('Ada'), newPlayer('Ben')]);
  const { pilot } = ada;
  await ada.open('?renderer=canvas');
  await ada.press('Host a game');
  await ada.sees('.invite-link', '/r/');
  await ben.open(`${await ada.text('.invite-link')}?renderer=canvas`);
  await ben.press('Join');
  await ada.sees('.card', 'Ben');
  // Nothing but the keys is to move the lantern.
  for (const setting of ['roundSeconds 600', 'bots 0', 'moths off', 'weather off', 'standIn false'])
    await ada.say(`/set ${setting}`);
  await ada.press('Start');
  await Promise.all([ada.playing(), ben.playing()]);
  await ben.goto('about:blank');

  await test.step('the host banks at a beacon', async () => {
    const nearestBeacon = () => {
      const own = pilot.lantern();
      return own && pilot.garden?.beacons.toSorted((a, b) => distance(a, own) - distance(b, own))[0];
    };
    // The lantern's flag would not do: it is set some steps before the first spark is in the bank.
    const banked = hears(
      ada,
      () => !!pilot.frame?.events.some(({ kind, who }) => kind === EventKind.Banked && who === pilot.id),
    );
    await pilot.walk(() => (pilot.lantern()?.carried ? nearestBeacon() : pilot.nearestSpark()), banked);
  });

  const reconnecting = () => ada.sees('.banners', /Reconnecting/i);
  const mishaps = {
    'a lost link': () => ada.proxy.cut(reconnecting),
    'a reload': () => ada.driver.navigate().refresh(),
    'a restart': () => server.restart('SIGTERM', reconnecting),
  };
  for (const [mishap, happen] of Object.entries(mishaps)) {
    await test.step(`the host plays on after ${mishap}`, async () => {
      const before = await ada.onServer();
      expect(before?.score).toBeGreaterThan(0);
      pilot.id = 0;
      await happen();
      await expect.poll(() => pilot.id).toBe(before?.id);
      await ada.playing();
      await ada.sees('.banners', /^(?!.*Reconnecting)/is);
      const after = await ada.onServer();
      expect(after).toMatchObject({ id: before?.id, host: true, connected: true });
      expect(after?.score).toBeGreaterThanOrEqual(before?.score as number);
      await pilot.walkACell();
    });
  }
  expect(await server.room(await ada.code())).toMatchObject({ round: 1 });
});

test('WebGL draws the still garden behind the home page, and a round', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  await ada.open('?renderer=webgl');
  await showsGarden(ada, 'webgl');
  await ada.press('Play');
  await ada.playing();
  await showsGarden(ada, 'webgl');
});

test('these tests notice what goes wrong in a page, and a blank canvas', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  const { driver, proxy } = ada;
  proxy.script += `
    document.head.append(Object.assign(document.createElement('style'), { textContent: 'a {}' }));
    CanvasRenderingContext2D.prototype.drawImage = () => {};
    Promise.reject('on purpose');
    throw new Error('on purpose');`;
  await ada.goto('?renderer=canvas');
  const kinds = () => proxy.problems.map((problem) => problem.split(':')[0]);
  await expect
    .poll(kinds)
    .toEqual(expect.arrayContaining(['error', 'unhandled rejection', 'policy violation']));
  await expect.poll(() => driver.findElements(By.css('#stage.lit'))).toHaveLength(1);
  const blank = await pictureOfArena(driver);
  expect(blank.colours).toBeLessThan(GARDEN_COLOURS);
  proxy.problems.length = 0;
});

test('the admin panel opens on a system that has no locale', async ({ newPlayer }) => {
  const operator = await newPlayer('Operator');
  await operator.goto('admin');
  await operator.sees('body', 'Admin token');
});
