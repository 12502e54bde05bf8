import { Buttons } from '../../shared/motion/motion.ts';
import { EventKind, Phase } from '../../shared/protocol/protocol.ts';
import { expect, test } from './fixtures.ts';
import { fingersOn } from './rig/fingers.ts';
import { Pilot } from './rig/pilot.ts';
import { EAST, NORTH, WEST, Wire } from './rig/wire.ts';

const PORTRAIT = { width: 390, height: 844 };
const LANDSCAPE = { width: 844, height: 390 };

/** A player with nothing but fingers. */
async function playByTouch(newPlayer, viewport) {
  const player = await newPlayer('Wick', { viewport, hasTouch: true, isMobile: true });
  const { page } = player;
  const wire = new Wire(page);
  const pilot = new Pilot(page);
  await player.open();
  await player.button('Play').tap();
  await player.playing();
  const touch = await fingersOn(page);
  return { player, page, wire, touch, pilot };
}

test.describe(() => {
  test.use({ flags: { bots: 0, 'round-seconds': 600 } });

  test('when one of two fingers is cancelled only its stick recentres, and nothing scrolls or zooms', async ({
    newPlayer,
  }) => {
    const { page, wire, touch } = await playByTouch(newPlayer, PORTRAIT);
    await page.evaluate(() => {
      window.fingers = [];
      addEventListener('pointerdown', (event) => window.fingers.push(event.pointerId));
    });
    const cancel = (nth) =>
      page.evaluate(
        (nth) => dispatchEvent(new PointerEvent('pointercancel', { pointerId: window.fingers.at(nth) })),
        nth,
      );
    const spread = async () => {
      await touch('Start', { 1: [90, 724] });
      await touch('Start', { 1: [90, 724], 2: [230, 620] });
      await touch('Move', { 1: [20, 724], 2: [230, 480] });
      await wire.steers(WEST);
    };

    await spread();
    await cancel(-2);
    await wire.steers(null);
    expect(await wire.presses(Buttons.Throw, () => touch('End'))).toMatchObject({ aim: NORTH });

    await spread();
    await cancel(-1);
    expect(await wire.buttonsDuring(() => touch('End', { 2: [230, 480] }))).toBe(Buttons.Move);
    await wire.steers(WEST);
    await touch('Cancel');
    await wire.steers(null);
    expect(await page.evaluate(() => [scrollX, scrollY, visualViewport.scale])).toEqual([0, 0, 1]);
  });

  test('a thumb that stays on the stick through the results steers in the next round', async ({
    newPlayer,
    server,
  }) => {
    const host = await newPlayer('Fern', { viewport: { width: 360, height: 300 } });
    const code = await server.createRoom({ bots: 0 });
    await host.join(code);
    const player = await newPlayer('Wick', { viewport: LANDSCAPE, hasTouch: true, isMobile: true });
    const wire = new Wire(player.page);
    const touch = await fingersOn(player.page);
    await player.join(code);
    await host.say('/start');
    await player.playing();
    await touch('Start', { 1: [100, 300] });
    await touch('Move', { 1: [160, 300] });
    await wire.steers(EAST);

    await host.say('/end');
    await expect(player.clock).toBeHidden();
    await touch('Move', { 1: [20, 300] });
    await expect(host.button('Start rematch')).toBeVisible();
    await host.say('/start');
    await wire.steers(WEST);
    await touch('End');
    await wire.steers(null);
  });

  test('a second finger dashes, dims and taps to throw while the first steers', async ({ newPlayer }) => {
    const { player, wire, touch } = await playByTouch(newPlayer, LANDSCAPE);
    // The finger lifts without waiting for the page, as one slow frame would make the tap a hold.
    const tap = (at) => () =>
      Promise.all([touch('Start', { 1: [160, 300], 2: at }), touch('End', { 2: at })]);
    await touch('Start', { 1: [100, 300] });
    await touch('Move', { 1: [160, 300] });
    await wire.steers(EAST);
    const { x, y, width, height } = await player.button(/^Dash/).boundingBox();
    await wire.presses(Buttons.Dash, tap([x + width / 2, y + height / 2]));
    const dim = await player.button(/^Dim/).boundingBox();
    await tap([dim.x + dim.width / 2, dim.y + dim.height / 2])();
    await expect(player.button(/^Dim/)).toHaveAttribute('aria-pressed', 'true');
    await wire.presses(Buttons.Throw, tap([600, 250]));
    await expect.poll(() => wire.inputs.at(-1).buttons & Buttons.Dim).toBe(0);
    await wire.steers(EAST);
  });
});

test.describe(() => {
  test.use({ flags: { bots: 0, 'round-seconds': 30 } });

  test('a round is played from the home page to the podium by touch alone', { tag: '@journey' }, async ({
    newPlayer,
  }) => {
    const { player, wire, touch, pilot } = await playByTouch(newPlayer, LANDSCAPE);
    await wire.presses(Buttons.Throw, () => player.page.touchscreen.tap(600, 250));

    // A slow machine may need another round, and the thumb lifts in between.
    let down = false;
    pilot.steer = async (way) => {
      const steering = way !== null && pilot.frame.phase === Phase.Play;
      if (steering !== down) await touch(steering ? 'Start' : 'End', steering ? { 1: [150, 280] } : {});
      down = steering;
      const angle = steering && Math.atan2(way.y, way.x);
      if (steering) await touch('Move', { 1: [150 + 40 * Math.cos(angle), 280 + 40 * Math.sin(angle)] });
    };
    // Only what is banked is safe from the moths.
    await pilot.walk(
      () => (pilot.lantern().carried === 0 ? pilot.nearestSpark() : pilot.garden.beacons[0]),
      () => wire.received.some(({ events }) => events?.some(({ kind }) => kind === EventKind.Banked)),
    );

    await expect.poll(() => wire.latest('Results')?.standings[0].score).toBeGreaterThan(0);
    await expect(player.clock).toBeHidden();
    await expect(player.page.locator('[data-stick]')).toHaveCount(0);
  });
});
