// How soon "Try it" has the author moving, and what terrain's art costs in a frame.

import { expect, test } from '../e2e/fixtures.ts';
import { Drawer } from '../e2e/rig/drawer.ts';

const SIDE = 64;
const TRIES = 3;
const PLAY_MS = 3000;

/** The largest map, covered in stripes of these signs. */
function mapOf(signs: string, theme: string): string {
  const rows = Array.from({ length: SIDE }, (_, row) =>
    Array.from({ length: SIDE }, (_, col) => {
      if (col % (SIDE - 1) === 0 || row % (SIDE - 1) === 0) return '#';
      if (col === 32 && row % 30 === 2) return 'B';
      return row === 32 && col % 8 === 4 ? 'S' : row % 4 === 0 ? '.' : signs[col % signs.length];
    }).join(''),
  );
  return `glimwick map 1\ntheme: ${theme}\n\n${rows.join('\n')}`;
}

test.use({ frameRate: 0 });

for (const [name, text] of Object.entries({
  'hedges only': mapOf('.......#', 'garden'),
  'terrain on three rows in four': mapOf('%%%~~==OL', 'rooftops'),
})) {
  test(`Try it, 64 by 64, ${name}`, async ({ newPlayer }) => {
    const player = await newPlayer('Bench');
    const { page } = player;
    await player.open();
    await player.open('editor');
    await player.button('Map as text').click();
    await player.box('Paste a map here').fill(text);
    await player.button('Open this text').click();
    await expect(page.getByText('No faults')).toBeVisible();
    const cdp = await page.context().newCDPSession(page);
    await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busyMs = async () =>
      (await cdp.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value *
      1000;

    const tries = [];
    for (let i = 0; i < TRIES; i++) {
      const began = performance.now();
      await player.button('Try it').click();
      await player.clock.waitFor();
      const { x } = await player.onServer();
      await page.keyboard.down('KeyD');
      await expect.poll(async () => (await player.onServer()).x, { intervals: [10] }).toBeGreaterThan(x);
      const moving = performance.now() - began;
      const before = await busyMs();
      const frames = await page.evaluate(async (ms) => {
        let count = 0;
        for (const end = performance.now() + ms; performance.now() < end; count++)
          await new Promise(requestAnimationFrame);
        return count;
      }, PLAY_MS);
      tries.push({
        'ms from the click to moving (the aim is 3,000 or less)': Math.round(moving),
        'frames a second': Math.round((frames * 1000) / PLAY_MS),
        'ms of CPU a frame': Number((((await busyMs()) - before) / frames).toFixed(1)),
      });
      await page.keyboard.up('KeyD');
      await page.goBack();
      await expect(new Drawer(player).board).toBeVisible();
    }
    console.table(tries);
  });
}
