// What the page holds on to over thirty rounds. Run it with `make bench-browser ARGS=heap`.

import { expect, test } from '../e2e/fixtures.ts';
import { chase, hostCrowd } from './crowd.ts';
import { growth, type Heap, readHeap } from './heap-snapshot.ts';

const ROUNDS = 30;
const ROUND_SECONDS = 30;
/** The first rounds still meet new code and new art. */
const WARM_ROUND = 3;
/** The host ends each later round after this much play. PLAY_SECONDS=30 in the environment plays them all out. */
const PLAY_SECONDS = Number(process.env.PLAY_SECONDS ?? 1);
const REPORTED_ROUNDS = [1, WARM_ROUND, 10, 20, ROUNDS];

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
  test.setTimeout(ROUNDS * ROUND_SECONDS * 2000);
  const player = await newPlayer('Bench');
  const { page } = player;
  await page.addInitScript(trackCanvases);
  await hostCrowd(player, server, ROUND_SECONDS);
  const cdp = await page.context().newCDPSession(page);
  const megabytes = (bytes: number) => Number((bytes / 2 ** 20).toFixed(2));

  const rows = [];
  const heaps: Heap[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await player.say('/start');
    await expect(player.clock).toBeVisible();
    await expect.poll(async () => (await server.room(player.code)).phase, { intervals: [100] }).toBe('play');
    await page.mouse.click(640, 300);
    const cutShort = round > WARM_ROUND && PLAY_SECONDS < ROUND_SECONDS;
    await chase(player, server, cutShort ? PLAY_SECONDS : Infinity);
    if (cutShort) {
      await page.keyboard.press('Enter');
      await player.say('/end');
    }
    await expect(player.clock).toBeHidden();
    if (!REPORTED_ROUNDS.includes(round)) continue;
    await cdp.send('HeapProfiler.collectGarbage');
    const { usedSize } = await cdp.send('Runtime.getHeapUsage');
    const heap = await readHeap(cdp);
    heaps[round] = heap;
    rows.push({
      round,
      heapMB: megabytes(usedSize),
      codeMB: megabytes(heap.code),
      dataMB: megabytes(heap.data),
      canvasMB: megabytes(await page.evaluate(canvasBytes)),
      ...(await cdp.send('Memory.getDOMCounters')),
    });
  }
  console.table(rows);
  const [warm, last] = [rows.find(({ round }) => round === WARM_ROUND), rows.at(-1)];
  for (const part of ['heapMB', 'codeMB', 'dataMB'] as const) {
    const ratio = (last?.[part] ?? Number.NaN) / (warm?.[part] ?? Number.NaN);
    console.log(`${part} after round ${ROUNDS} is ${ratio.toFixed(3)} times that after round ${WARM_ROUND}.`);
  }
  const [before, after] = [heaps[WARM_ROUND], heaps[ROUNDS]];
  if (before && after) console.table(growth(before, after, 10).map(([kind, bytes]) => ({ kind, bytes })));
});
