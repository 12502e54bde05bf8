import { CELL } from '../../shared/motion/motion.ts';
import { expect, test } from './fixtures.ts';
import { distance, Pilot } from './rig/pilot.ts';

test.use({ flags: { bots: 0, 'round-seconds': 30 } });

/** More than the garden has without a pink lantern in it. */
const PINK_LANTERN = 80;

/** How many of the arena's pixels are in the pink of the second seat, which a lantern's paper has most of. */
function pinkPixels(canvas) {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  let pink = 0;
  for (let at = 0; at < data.length; at += 4) {
    const green = data[at + 1];
    if (data[at] > Math.max(225, green + 50) && data[at + 2] > green + 15) pink++;
  }
  return pink;
}

/** Keeps every line that the feed shows from now on, as each is on screen for only seconds. */
async function recordFeed(page) {
  const feed = { text: '' };
  await page.exposeFunction('noteFeed', (text) => {
    feed.text += text;
  });
  await page.evaluate(() => {
    let last = '';
    new MutationObserver(() => {
      const text = document.querySelector('.feed')?.textContent ?? '';
      if (text !== last) noteFeed(text);
      last = text;
    }).observe(document.body, { childList: true, subtree: true });
  });
  return feed;
}

test('two players press Play, meet, rob, and go on to the next round', { tag: '@journey' }, async ({
  newPlayer,
  server,
}) => {
  const [ada, ben] = [await newPlayer('Ada'), await newPlayer('Ben')];
  const [adas, bens] = [new Pilot(ada.page), new Pilot(ben.page)];
  // Both have loaded before either presses, as Play passes over a round that is nearly done.
  await Promise.all([ada.open(), ben.open()]);
  for (const { page } of [ada, ben]) await expect(page.locator('#stage.lit')).toBeAttached();
  await ada.button('Play').press('Enter');
  await expect.poll(() => adas.id).not.toBe(0);
  await ben.button('Play').press('Enter');
  await Promise.all([ada.playing(), ben.playing()]);
  expect(ben.code).toBe(ada.code);
  await expect(ada.page.getByRole('region', { name: 'Scores' })).toContainText('Ben');
  await expect(ben.page.getByRole('region', { name: 'Scores' })).toContainText('Ada');

  await test.step('each sees the other move', async () => {
    const gather = (mover, watcher) => {
      const from = watcher.lantern(mover.id);
      const seen = () => watcher.lantern(mover.id);
      return mover.walk(
        () => mover.nearestSpark(),
        () => distance(seen(), from) > 2 * CELL && seen().carried >= 4,
      );
    };
    await Promise.all([gather(adas, bens), gather(bens, adas)]);
  });

  await test.step('Ada walks up to Ben, who is drawn on her screen, and robs him', async () => {
    const canvas = ada.page.locator('#stage canvas');
    const within = (cells) => distance(adas.lantern(), bens.lantern()) < cells * CELL;
    await adas.walk(
      () => adas.lantern(bens.id),
      async () => within(4) && (await canvas.evaluate(pinkPixels)) > PINK_LANTERN,
    );

    const [adasFeed, bensFeed] = await Promise.all([recordFeed(ada.page), recordFeed(ben.page)]);
    const robbed = () =>
      /You knocked \d+ loose from Ben/.test(adasFeed.text) &&
      /Ada knocked \d+ loose from you/.test(bensFeed.text);
    // A slow machine may need more than a round, and a new one begins with empty lanterns.
    const stocked = (pilot) => pilot.lantern().carried >= 2;
    await Promise.all([
      adas.walk(
        () => (!stocked(adas) ? adas.nearestSpark() : within(1.5) ? undefined : adas.lantern(bens.id)),
        async () => {
          // This button aims by itself, where a pointer would need the page to answer quickly.
          if (stocked(adas) && stocked(bens) && within(3))
            await ada.button('Throw').dispatchEvent('pointerdown');
          return robbed();
        },
      ),
      bens.walk(() => (stocked(bens) ? undefined : bens.nearestSpark()), robbed),
    ]);
  });

  await test.step('the round ends, and the next begins by itself', async () => {
    const { round } = adas;
    const rows = (player) => player.page.getByRole('region', { name: 'Standings' }).getByRole('row');
    await Promise.all([expect(rows(ada)).toHaveCount(3), expect(rows(ben)).toHaveCount(3)]);
    await Promise.all([ada.playing(), ben.playing()]);
    expect(adas.round).toBeGreaterThan(round);
    expect((await server.room(ada.code)).players).toHaveLength(2);
  });
});
