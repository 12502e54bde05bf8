// The frame rate that a player with no GPU gets through a whole round, its moths, weather and golden end included.

import { test } from '../e2e/fixtures.ts';
import { chase, hostCrowd, PLAYERS } from './crowd.ts';

const ROUND_SECONDS = 30;

test(`frame rate with ${PLAYERS} players at 1280 by 720, quality auto`, async ({ newPlayer, server }) => {
  const player = await newPlayer('Bench');
  const { page } = player;
  await hostCrowd(player, server, ROUND_SECONDS, 'auto');
  await player.button('Start').click();
  await player.playing();

  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async () => {
    const { metrics } = await cdp.send('Performance.getMetrics');
    return (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN) * 1000;
  };
  const recording = await page.evaluateHandle(() => {
    const times: number[] = [];
    requestAnimationFrame(function record(now) {
      times.push(now);
      requestAnimationFrame(record);
    });
    return times;
  });
  const busyBefore = await busyMs();
  await chase(player, server);
  const [times, busyAfter] = await Promise.all([recording.jsonValue(), busyMs()]);

  const gaps = times
    .slice(1)
    .map((time, i) => time - (times[i] ?? time))
    .sort((a, b) => a - b);
  const round = (value = Number.NaN) => Number(value.toFixed(1));
  console.table({
    renderer: await page.locator('canvas[data-renderer]').getAttribute('data-renderer'),
    'quality level at the end': await page.locator('canvas[data-renderer]').getAttribute('data-level'),
    'frames a second (the aim is 45 or more)': round(
      (gaps.length * 1000) / gaps.reduce((sum, gap) => sum + gap),
    ),
    'ms between frames, 95th percentile': round(gaps[Math.floor(gaps.length * 0.95)]),
    'ms between frames, 99th percentile': round(gaps[Math.floor(gaps.length * 0.99)]),
    'ms of main-thread CPU a frame': round((busyAfter - busyBefore) / gaps.length),
  });
});
