// Screens where nothing happens must stay cheap. A busy machine only slows pictures down, so it cannot fail these.

import { expect, test } from './fixtures.ts';

test.use({ flags: { bots: 0 }, frameRate: 0 });

/** Counts the page's animation frames and its pictures, each of which begins by covering the canvas, and keeps its audio context. */
function addCounters() {
  window.counted = { frames: 0, pictures: 0 };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => {
    counted.frames++;
    return request(callback);
  };
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    if (
      this.canvas.isConnected &&
      this.globalCompositeOperation === 'source-over' &&
      given[3] === this.canvas.width
    )
      counted.pictures++;
    drawImage.apply(this, given);
  };
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.audio = this;
    }
  };
}

/** Waits until a counter has risen by `rise`, and returns how much each has risen, and in how many seconds. */
function watch(page, counter, rise) {
  return page.evaluate(
    async ([counter, rise]) => {
      const [from, began] = [{ ...counted }, performance.now()];
      while (counted[counter] < from[counter] + rise) await new Promise((later) => setTimeout(later, 20));
      const seconds = (performance.now() - began) / 1000;
      return { frames: counted.frames - from.frames, pictures: counted.pictures - from.pictures, seconds };
    },
    [counter, rise],
  );
}

async function expectAtRest(page) {
  // By then the moment of full speed that follows a change of screen is over.
  await watch(page, 'pictures', 7);
  const moving = await watch(page, 'pictures', 6);
  expect(moving.pictures / moving.seconds).toBeLessThan(12);
  expect(moving.frames / moving.seconds).toBeLessThan(20);

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(page.locator('html.calm')).toBeAttached();
  await watch(page, 'frames', 3);
  expect((await watch(page, 'frames', 4)).pictures).toBe(0);
  const { width, height } = page.viewportSize();
  await page.setViewportSize({ width: width + 10, height });
  await expect(page.locator('canvas[data-renderer]')).toHaveAttribute('width', String(width + 10));
  await page.emulateMedia({ reducedMotion: 'no-preference' });

  const endless = () =>
    document.getAnimations().filter(({ effect }) => effect.getTiming().iterations === Infinity).length;
  await expect.poll(() => page.evaluate(endless)).toBe(0);
}

test('the home page, the lobby and the results draw few pictures, and with reduced motion none', async ({
  newPlayer,
}) => {
  const player = await newPlayer('Wick', { reducedMotion: 'no-preference' });
  const { page } = player;
  await page.addInitScript(addCounters);
  await player.open('?renderer=canvas');
  await player.box('Name').press('Shift');
  await expectAtRest(page);
  await expect.poll(() => page.evaluate('audio.state')).toBe('suspended');

  await player.button('Host a game').click();
  await player.admitted();
  await expectAtRest(page);
  expect(await page.evaluate('audio.state')).toBe('running');

  await player.button('Start').click();
  await player.playing();
  await page.keyboard.press('Enter');
  await player.say('/end');
  await expect(player.clock).toBeHidden();
  await expectAtRest(page);
});
