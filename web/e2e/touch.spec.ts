import { Buttons, CELL, hedge } from '../../shared/motion/motion.ts';
import { expect, test } from './fixtures.ts';
import { EAST, NORTH, WEST, Wire } from './rig/wire.ts';

const PORTRAIT = { width: 390, height: 844 };
const LANDSCAPE = { width: 844, height: 390 };

/** A player with nothing but fingers. Each call of `touch` says where every finger now is, by its number. */
async function playByTouch(newPlayer, viewport) {
  const player = await newPlayer('Wick', { viewport, hasTouch: true, isMobile: true });
  const { page } = player;
  const wire = new Wire(page);
  await player.open();
  await player.button('Play').tap();
  await player.playing();
  const cdp = await page.context().newCDPSession(page);
  const touch = (type, fingers = {}) =>
    cdp.send('Input.dispatchTouchEvent', {
      type: `touch${type}`,
      touchPoints: Object.entries(fingers).map(([id, [x, y]]) => ({ id: Number(id), x, y })),
    });
  return { player, page, wire, touch };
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

  test('a second finger dashes and taps to throw while the first steers', async ({ newPlayer }) => {
    const { player, wire, touch } = await playByTouch(newPlayer, LANDSCAPE);
    const tap = (at) => async () => {
      await touch('Start', { 1: [160, 300], 2: at });
      await touch('End', { 2: at });
    };
    await touch('Start', { 1: [100, 300] });
    await touch('Move', { 1: [160, 300] });
    await wire.steers(EAST);
    const { x, y, width, height } = await player.button(/^Dash/).boundingBox();
    await wire.presses(Buttons.Dash, tap([x + width / 2, y + height / 2]));
    await wire.presses(Buttons.Throw, tap([600, 250]));
    await wire.steers(EAST);
  });
});

test.describe(() => {
  test.use({ flags: { bots: 0, 'round-seconds': 30 } });

  test('a round is played from the home page to the podium by touch alone', async ({ newPlayer }) => {
    const { player, wire, touch } = await playByTouch(newPlayer, LANDSCAPE);
    const { grid } = wire.latest('Arena');
    const you = wire.latest('Welcome').you;
    const inSight = (from, to) =>
      [0.2, 0.4, 0.6, 0.8].every(
        (share) =>
          !hedge(
            grid,
            Math.floor((from.x + (to.x - from.x) * share) / CELL),
            Math.floor((from.y + (to.y - from.y) * share) / CELL),
          ),
      );
    const carried = () => wire.latest('Frame').lanterns.find(({ id }) => id === you).carried;

    await touch('Start', { 1: [150, 280] });
    await expect(async () => {
      const { body } = wire.latest('Own');
      const away = (spark) => Math.hypot(spark.x - body.x, spark.y - body.y);
      const taken = wire.received.flatMap((message) => message.taken ?? []).map(({ spark }) => spark);
      const [spark] = wire
        .latest('Snapshot')
        .sparks.filter((spark) => !taken.includes(spark.id) && inSight(body, spark))
        .sort((a, b) => away(a) - away(b));
      await touch('Move', {
        1: [150 + ((spark.x - body.x) / away(spark)) * 40, 280 + ((spark.y - body.y) / away(spark)) * 40],
      });
      expect(carried()).toBeGreaterThanOrEqual(4);
    }).toPass({ intervals: [50] });
    await touch('End');
    await wire.presses(Buttons.Throw, () => player.page.touchscreen.tap(600, 250));

    await expect.poll(() => wire.latest('Results')?.standings[0].score).toBeGreaterThan(0);
    await expect(player.clock).toBeHidden();
    await expect(player.page.locator('[data-stick]')).toHaveCount(0);
  });
});
