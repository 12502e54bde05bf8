// What the page holds on to after each of ten rounds.

import { expect, test } from '../e2e/fixtures.ts';
import { chase, hostCrowd } from './crowd.ts';

const ROUNDS = 10;
const ROUND_SECONDS = 30;
/** The first rounds still meet new code and new art. */
const WARM_ROUND = 3;

declare global {
  var canvases: Set<WeakRef<HTMLCanvasElement>>;
}

/** Textures are canvases, whose pixels are not on the script's heap, so they are counted apart. */
function trackCanvases(): void {
  globalThis.canvases = new Set();
  const create = document.createElement.bind(document);
  document.createElement = (tag: string, options?: ElementCreationOptions) => {
    const element = create(tag, options);
    if (element instanceof HTMLCanvasElement) canvases.add(new WeakRef(element));
    return element;
  };
}

function canvasBytes(): number {
  let bytes = 0;
  for (const reference of canvases) {
    const canvas = reference.deref();
    if (canvas) bytes += canvas.width * canvas.height * 4;
    else canvases.delete(reference);
  }
  return bytes;
}

test(`memory over ${ROUNDS} rounds`, async ({ newPlayer, server }) => {
  const player = await newPlayer('Bench');
  const { page } = player;
  await page.addInitScript(trackCanvases);
  await hostCrowd(player, server, ROUND_SECONDS);
  const cdp = await page.context().newCDPSession(page);
  const megabytes = (bytes: number) => Number((bytes / 2 ** 20).toFixed(2));

  const rows = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await player.say('/start');
    await player.playing();
    await page.mouse.click(640, 300);
    await chase(player, server);
    await expect(player.clock).toBeHidden();
    await cdp.send('HeapProfiler.collectGarbage');
    rows.push({
      round,
      heapMB: megabytes((await cdp.send('Runtime.getHeapUsage')).usedSize),
      canvasMB: megabytes(await page.evaluate(canvasBytes)),
      ...(await cdp.send('Memory.getDOMCounters')),
    });
  }
  console.table(rows);
  const ratio = (rows.at(-1)?.heapMB ?? Number.NaN) / (rows[WARM_ROUND - 1]?.heapMB ?? Number.NaN);
  console.log(`The heap after round ${ROUNDS} is ${ratio.toFixed(2)} times that after round ${WARM_ROUND}.`);
});
