import { Buttons, DIRECTIONS, STEPS_PER_SECOND } from '../../shared/motion/motion.ts';
import { INPUTS_PER_MESSAGE } from '../../shared/protocol/protocol.ts';
import { expect, test } from './fixtures.ts';
import { decodeClient, EAST, Wire } from './rig/wire.ts';

test.use({ flags: { bots: 0, 'round-seconds': 600 }, frameRate: 0 });

const canvasOf = (page) => page.locator('canvas[data-renderer]');

/** Otherwise a loaded machine would step the quality down, as it should. */
const keepQualityHigh = () =>
  localStorage.setItem('glimwick.quality', JSON.stringify({ version: 1, value: 'high' }));

/** Replaces the screen's pace by `window.fps`. Frames that a busy machine is late for are made up in a burst. */
function paceFrames() {
  const realNow = performance.now.bind(performance);
  let [waiting, due, frameTime] = [[], realNow(), null];
  window.fps = 60;
  performance.now = () => frameTime ?? realNow();
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  setInterval(() => {
    const now = realNow();
    for (due = Math.max(due, now - 50); due <= now; due += 1000 / window.fps) {
      frameTime = due;
      for (const callback of waiting.splice(0)) callback(due);
    }
    frameTime = null;
  }, 4);
}

/**
 * Adds `playVirtualSecond(fps)` to the page. It runs one second of animation frames on a virtual clock, and returns
 * the WebSocket messages that the page sent in it. That is all one task, so the machine's load cannot change the result.
 */
function addVirtualSecond() {
  const request = requestAnimationFrame;
  const waiting = new Set();
  window.requestAnimationFrame = (callback) => {
    waiting.add(callback);
    return request((now) => waiting.delete(callback) && callback(now));
  };
  const { send } = WebSocket.prototype;
  let [socket, sent] = [null, []];
  WebSocket.prototype.send = function (data) {
    socket = this;
    sent.push([...new Uint8Array(data)]);
    send.call(this, data);
  };
  // Messages that are handled about a tick apart show that the page has no backlog, and so knows the room's step.
  const caughtUp = () =>
    new Promise((resolve) => {
      let last = 0;
      socket.addEventListener('message', () => {
        const gap = performance.now() - last;
        last += gap;
        if (gap > 25 && gap < 200) resolve();
      });
    });

  window.playVirtualSecond = async (fps) => {
    await caughtUp();
    let now = performance.now();
    performance.now = () => now;
    const drawFrame = () => {
      now += 1000 / fps;
      for (const callback of [...waiting]) {
        waiting.delete(callback);
        callback(now);
      }
    };
    // The second begins with a message, after which the input clock has no jump or pause left to make.
    sent = [];
    for (let frame = 0; frame < fps && sent.length === 0; frame++) drawFrame();
    sent = [];
    for (let frame = 0; frame < fps; frame++) drawFrame();
    return sent;
  };
}

/**
 * Waits for a frame with something bright in it, and returns it as 32 by 20 patches of red, green and blue.
 * It looks on each animation frame, as WebGL's picture can be read only in the frame that drew it.
 */
async function litPatches(page) {
  const patches = await page.waitForFunction(() => {
    let image = document.querySelector('canvas[data-renderer]');
    const corner = new OffscreenCanvas(1, 1).getContext('2d');
    corner.drawImage(image, 0, 0);
    if (corner.getImageData(0, 0, 1, 1).data[2] === 0) return false;
    // By halves, as browsers differ in how well they shrink a picture in one go.
    for (const share of [16, 8, 4, 2, 1]) {
      const smaller = new OffscreenCanvas(32 * share, 20 * share);
      smaller.getContext('2d', { willReadFrequently: true }).drawImage(image, 0, 0, 32 * share, 20 * share);
      image = smaller;
    }
    const values = [...image.getContext('2d').getImageData(0, 0, 32, 20).data].filter((_, i) => i % 4 < 3);
    return Math.max(...values) > 150 && values;
  });
  return patches.jsonValue();
}

async function expectPlayGoesOn(page, wire) {
  await expect(canvasOf(page)).toHaveAttribute('data-renderer', 'canvas');
  await litPatches(page);
  await page.keyboard.down('KeyD');
  await wire.steers(EAST);
  await wire.presses(Buttons.Throw, () => page.mouse.click(400, 200));
}

for (const fps of [30, 60, 144, 240]) {
  test(`at ${fps} frames a second inputs keep to the room’s rate, and messages are no more frequent`, async ({
    newPlayer,
  }) => {
    const player = await newPlayer('Wick', { viewport: { width: 360, height: 300 } });
    await player.page.addInitScript(addVirtualSecond);
    await player.play();
    const sent = await player.page.evaluate((fps) => window.playVirtualSecond(fps), fps);
    const batches = sent.flatMap((bytes) => decodeClient(Uint8Array.from(bytes)));
    const steps = batches.flatMap(({ first, inputs }) => inputs.map((_, i) => first + i));

    expect(steps).toEqual(steps.map((_, i) => steps[0] + i));
    // The input clock may run 5% fast or slow, and the last batch may not be full yet.
    expect(Math.abs(steps.length - STEPS_PER_SECOND)).toBeLessThanOrEqual(
      0.05 * STEPS_PER_SECOND + INPUTS_PER_MESSAGE,
    );
    expect(steps.length / sent.length).toBeGreaterThanOrEqual(INPUTS_PER_MESSAGE);
    // Each message echoes the room's step, which the inputs must stay ahead of.
    expect(steps[0]).toBeGreaterThan(batches[0].seen);
  });
}

test('a new pixel ratio or window size in a round stays sharp, aims the same, and shows no more', async ({
  newPlayer,
  server,
}) => {
  const player = await newPlayer('Wick', { viewport: null });
  const { page } = player;
  const wire = new Wire(page);
  const cdp = await page.context().newCDPSession(page);
  await page.addInitScript(keepQualityHigh);
  // The seed starts the lantern where the camera can centre it. Near an edge its place differs with the window.
  await player.join(await server.createRoom({ bots: 0, moths: 'off', weather: 'off', seed: 1 }));
  await player.button('Start').click();
  await player.playing();
  // In a pause nothing moves the lantern, not even the stand-in that takes over from a slow page.
  await page.keyboard.press('Enter');
  await player.say('/pause');
  await expect(page.getByText('Paused', { exact: true })).toBeVisible();

  const resize = async (width, height, deviceScaleFactor) => {
    await cdp.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor, mobile: false });
    const pixels = () => canvasOf(page).evaluate((canvas) => [canvas.width, canvas.height]);
    await expect.poll(pixels).toEqual([width * deviceScaleFactor, height * deviceScaleFactor]);
    const [across, down] = (await canvasOf(page).getAttribute('data-view')).split('x');
    expect(across * down).toBeLessThanOrEqual(225);
    expect(across * down).toBeGreaterThan(210);
  };
  const aimAfter = async (width, height, ratio) => {
    await resize(width, height, ratio);
    return (await wire.presses(Buttons.Throw, () => page.mouse.click(width * 0.5, height * 0.35))).aim;
  };
  const [first, ...others] = [
    await aimAfter(640, 360, 1),
    await aimAfter(640, 360, 1.5),
    await aimAfter(800, 450, 1),
  ];
  for (const aim of others)
    expect(Math.cos(((aim - first) / DIRECTIONS) * 2 * Math.PI)).toBeGreaterThan(0.998);
  await resize(360, 700, 1);
});

test('with no WebGL the game is drawn all the same', async ({ newPlayer }) => {
  const player = await newPlayer('Wick');
  const wire = new Wire(player.page);
  await player.page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.includes('webgl') ? null : getContext.call(this, kind, ...rest);
    };
  });
  await player.play();
  await expectPlayGoesOn(player.page, wire);
});

test('play goes on when the WebGL context is lost', async ({ newPlayer }) => {
  const player = await newPlayer('Wick');
  const { page } = player;
  const wire = new Wire(page);
  await player.open('?renderer=webgl');
  await expect(canvasOf(page)).toHaveAttribute('data-renderer', 'webgl');
  await player.button('Play').click();
  await player.playing();
  await canvasOf(page).evaluate((canvas) =>
    canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext(),
  );
  await expectPlayGoesOn(page, wire);
});

test('WebGL is chosen unless it is emulated, and both renderers draw the same picture', async ({
  newPlayer,
}) => {
  const pictures = [];
  for (const [gpu, kind] of [
    ['Apple M2', 'webgl'],
    ['ANGLE (SwiftShader Device)', 'canvas'],
  ]) {
    const { page } = await newPlayer(kind);
    await page.addInitScript(keepQualityHigh);
    await page.addInitScript((gpu) => {
      // No stray particles, which would differ.
      Math.random = () => 0.99;
      // The still picture is drawn once, and WebGL would not keep it to be read.
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, settings) {
        return getContext.call(this, kind, { ...settings, preserveDrawingBuffer: true });
      };
      const { getParameter } = WebGL2RenderingContext.prototype;
      const UNMASKED_RENDERER = 0x9246;
      WebGL2RenderingContext.prototype.getParameter = function (name) {
        return name === UNMASKED_RENDERER ? gpu : getParameter.call(this, name);
      };
    }, gpu);
    // With reduced motion the home page's garden stands still, and is the same every time.
    await page.goto('./');
    await expect(page.locator(`canvas[data-renderer=${kind}][data-view]`)).toBeAttached();
    pictures.push(await litPatches(page));
    await page.close();
  }
  const [webgl, canvas] = pictures;
  expect(Math.max(...webgl.map((value, i) => Math.abs(value - canvas[i])))).toBeLessThan(12);
});

test('quality steps down when frames are slow', async ({ newPlayer }) => {
  const player = await newPlayer('Wick');
  const { page } = player;
  await page.addInitScript(paceFrames);
  await player.play();
  await page.evaluate('window.fps = 15');
  await expect
    .poll(() => canvasOf(page).evaluate((canvas) => canvas.width))
    .toBeLessThan(page.viewportSize().width);
});
