// What browsers do to a page by themselves: translating, forcing colours, zooming, and Safari's own rules.

import { expect, test } from './fixtures.ts';
import { holdRequests } from './rig/gate.ts';

test.use({ flags: { bots: 0, 'round-seconds': 600 } });

/** Runs in the page. As Chrome's translator does, it joins text nodes and swaps each for a <font>, here in capitals. */
function translatePage() {
  document.body.normalize();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    if (!node.parentElement.translate || node.parentElement.closest('font')) continue;
    const font = document.createElement('font');
    font.append(node.data.toUpperCase());
    node.before(font);
    node.remove();
  }
}

test('a translated page goes on changing, and names and codes are left alone', async ({
  newPlayer,
  server,
}) => {
  const [fern, moss] = [await newPlayer('Fern'), await newPlayer('Moss')];
  const { page } = fern;
  const code = await server.createRoom({ bots: 0, roundSeconds: 600 });
  await fern.join(code);
  await fern.say('hello');
  await expect(fern.messages).toContainText('Fern hello');
  await page.evaluate(translatePage);
  await expect(fern.messages).toContainText('Fern HELLO');
  await expect(page.locator('font', { hasText: new RegExp(`^(FERN|${code})$`) })).toHaveCount(0);

  await expect(fern.heading('garden')).toHaveText('Fern’s garden');

  await fern.say('/start');
  await fern.playing();
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.down('Tab');
  const footnote = page.locator('.score-table > p');
  await expect(footnote).toBeVisible();
  const time = await fern.clock.textContent();
  // Twice, as the translator comes back to what has changed.
  for (const watching of [', 1 watching', '']) {
    await page.evaluate(translatePage);
    await expect(footnote).toContainText('A SCORE IS');
    if (watching) {
      await moss.open(`r/${code}`);
      await moss.button(/watch/i).click();
    } else {
      await moss.button('Menu').click();
      await moss.page.getByRole('dialog').getByRole('button', { name: 'Leave' }).click();
    }
    await expect(footnote).toHaveText(
      `A score is what is banked, plus half of what is carried. Room ${code}${watching}.`,
    );
  }
  await expect(fern.clock).not.toHaveText(time);
  await expect(page.getByRole('region', { name: 'Scores', exact: true })).toContainText('Fern');
});

test('in forced colours a slider, a switch and a choice each show their value', async ({ newPlayer }) => {
  const player = await newPlayer('Wick', { forcedColors: 'active' });
  const { page } = player;
  await player.open();
  await player.button('Settings').click();
  const changes = [
    [page.getByRole('slider', { name: 'Music' }), 'Home'],
    [page.getByRole('checkbox', { name: 'Mute everything' }), 'Space'],
  ];
  for (const [control, key] of changes) {
    await control.focus();
    await control.press('Shift');
    const before = await control.screenshot();
    await control.press(key);
    expect((await control.screenshot()).equals(before)).toBe(false);
  }
  const backgrounds = await page
    .getByRole('radiogroup', { name: 'Motion' })
    .locator('label span')
    .evaluateAll((options) => options.map((option) => getComputedStyle(option).backgroundColor));
  expect(backgrounds[0]).not.toBe(backgrounds[1]);
  await page.screenshot({ path: test.info().outputPath('settings.png') });
});

test('a pinch zooms the home page and not a round, and Safari’s rules for sound, sleep and fonts are met', async ({
  newPlayer,
}) => {
  const player = await newPlayer('Wick');
  const { page } = player;
  await page.addInitScript(() => {
    navigator.audioSession = { type: 'auto' };
    window.locks = 0;
    navigator.wakeLock.request = async () => {
      if (!['pointerup', 'keydown'].includes(window.event?.type))
        throw new DOMException('', 'NotAllowedError');
      window.locks++;
      return Object.assign(new EventTarget(), { release() {} });
    };
    document.fonts.addEventListener('loadingdone', (event) => event.stopImmediatePropagation());
    window.written = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...at) {
      window.written.push([text, document.fonts.check(this.font, text)]);
      fillText.call(this, text, ...at);
    };
  });
  const releaseFont = await holdRequests(page, '**/*.woff2');
  const zooms = () =>
    page.evaluate(() =>
      [
        new WheelEvent('wheel', { ctrlKey: true, deltaY: -9, bubbles: true, cancelable: true }),
        new Event('gesturestart', { bubbles: true, cancelable: true }),
      ].map((pinch) => document.body.dispatchEvent(pinch)),
    );
  await page.goto('./', { waitUntil: 'domcontentloaded' });
  await expect(player.button('Play')).toBeVisible();
  expect(await zooms()).toEqual([true, true]);
  await player.button('Play').click();
  await player.playing();
  await expect.poll(zooms).toEqual([false, false]);

  await expect.poll(() => page.evaluate('window.written')).toContainEqual(['You', false]);
  releaseFont();
  await expect.poll(() => page.evaluate('window.written')).toContainEqual(['You', true]);

  expect(await page.evaluate('navigator.audioSession.type')).toBe('playback');
  await player.button('Sound off').click();
  expect(await page.evaluate('navigator.audioSession.type')).toBe('ambient');
  await page.keyboard.press('KeyD');
  expect(await page.evaluate('window.locks')).toBe(1);
});
