import { Buttons } from '../../shared/motion/motion.ts';
import { expect, test } from './fixtures.ts';
import { holdRequests } from './rig/gate.ts';
import { EAST, NORTH, SOUTH, WEST, Wire } from './rig/wire.ts';

test.use({ flags: { bots: 0, 'round-seconds': 600 } });

async function play(newPlayer, prepare?) {
  const player = await newPlayer('Wick');
  const wire = new Wire(player.page);
  if (prepare) await player.page.addInitScript(prepare);
  await player.play();
  return { player, page: player.page, wire };
}

test('a held key stops steering when the window is left or chat opens, and typing never steers', async ({
  newPlayer,
}) => {
  const { player, page, wire } = await play(newPlayer);
  await page.keyboard.down('KeyD');
  await wire.steers(EAST);
  // Playwright keeps every page focused, so the browser would never send this by itself.
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await wire.steers(null);

  await page.keyboard.down('ArrowDown');
  await wire.steers(SOUTH);
  await page.keyboard.press('Enter');
  await wire.steers(null);
  expect(await wire.buttonsDuring(() => page.keyboard.type('wasd ef'))).toBe(0);
  await expect(player.box('Chat')).toHaveValue('wasd ef');
});

test('on AZERTY with Caps Lock on, Z moves up and the hint says so', async ({ newPlayer }) => {
  const { page, wire } = await play(newPlayer, () => {
    navigator.keyboard.getLayoutMap = async () => new Map(Object.entries({ KeyW: 'z', KeyA: 'q' }));
  });
  await expect(page.locator('.hint')).toContainText('ZQSD');
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'Z' });
  await wire.steers(NORTH);
  await cdp.send('Input.dispatchKeyEvent', { type: 'keyUp', code: 'KeyW', key: 'z' });
  await wire.steers(null);
});

test('the Enter that confirms an IME candidate does not send the message', async ({ newPlayer }) => {
  const { player, page, wire } = await play(newPlayer);
  const cdp = await page.context().newCDPSession(page);
  const takenEnter = () =>
    cdp.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Enter',
      code: 'Enter',
      windowsVirtualKeyCode: 229,
    });
  await page.keyboard.press('Enter');
  await expect(player.box('Chat')).toBeFocused();
  await cdp.send('Input.imeSetComposition', { text: 'ひかり', selectionStart: 3, selectionEnd: 3 });
  // Chromium and Firefox send that Enter before the composition ends, and Safari after.
  await takenEnter();
  await cdp.send('Input.insertText', { text: '光' });
  await takenEnter();
  await page.keyboard.type('!');
  await page.keyboard.press('Enter');
  await expect(player.messages).toContainText('光!');
  expect(wire.sent.filter(({ type }) => type === 'Say')).toHaveLength(1);
});

test('keys and clicks that are shorter than a step all count, and are heard', async ({ newPlayer }) => {
  const { page, wire } = await play(newPlayer, () => {
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (...at) {
      window.sounded ||= this.context.state === 'running';
      start.apply(this, at);
    };
  });
  const flick = (code) => () =>
    page.evaluate((code) => {
      for (const type of ['keydown', 'keyup'])
        document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
    }, code);
  await wire.presses(Buttons.Dash, flick('Space'));
  await wire.presses(Buttons.Flare, flick('KeyE'));
  expect(await wire.presses(Buttons.Move, flick('KeyA'))).toMatchObject({ heading: WEST });
  await page.keyboard.down('KeyS');
  await wire.steers(SOUTH);
  expect(await wire.presses(Buttons.Throw, flick('KeyF'))).toMatchObject({ aim: SOUTH });
  await wire.presses(Buttons.Throw, () => page.mouse.click(400, 200));
  await wire.presses(Buttons.Flare, () => page.mouse.click(400, 200, { button: 'right' }));
  await page.waitForFunction('window.sounded');
});

test('rebound keys and the net graph’s switch outlast a reload, and the old key does nothing', async ({
  newPlayer,
}) => {
  const player = await newPlayer('Wick');
  const { page } = player;
  const wire = new Wire(page);
  await player.open();
  await player.button('Settings').click();
  await player.button(/^dash/i).click();
  await page.keyboard.press('KeyR');
  await player.button(/^throw/i).click();
  await page.keyboard.press('KeyG');
  // A click elsewhere calls the choice off, so this X is bound to nothing.
  await player.button(/^dash/i).click();
  await page.getByRole('heading', { name: 'Keys' }).click();
  await page.keyboard.press('KeyX');
  await player.button('Reset keys').dblclick();
  await expect(player.button(/^dash/i)).toContainText('Space');
  await player.button('Undo the reset').click();
  await page.getByRole('checkbox', { name: 'Net graph' }).check();
  await player.play();
  await expect(page.getByRole('region', { name: 'Net graph' })).toBeVisible();
  await expect(player.button(/^Throw/)).toContainText('Click or G');
  await expect(player.button(/^Dash/)).toContainText('R');
  expect(await wire.buttonsDuring(() => page.keyboard.press('Space'))).toBe(0);
  await wire.presses(Buttons.Dash, () => page.keyboard.press('KeyR'));
  await page.keyboard.press('KeyE');
  await expect(player.button(/^Flare/)).toContainText(/\d pulses?/);
});

test('while the renderer loads there is a sign, and the hint on moving waits for it', async ({
  newPlayer,
  server,
}) => {
  const player = await newPlayer('Wick');
  const { page } = player;
  const releaseRenderer = await holdRequests(page, /\/renderer-[^/]*\.js$/);
  await player.open();
  await player.button('Play').click();
  await expect(page.getByText('Loading the garden…')).toBeVisible();
  await expect.poll(async () => (await server.room(player.code)).secondsLeft).toBeLessThan(599);
  await expect(page.locator('.hint')).toBeHidden();
  releaseRenderer();
  await expect(page.getByText('to move.')).toBeVisible();
  await expect(page.getByText('Loading the garden…')).toBeHidden();
  await page.keyboard.press('KeyD');
  await expect(page.getByText('to move.')).toBeHidden();
});

test('a gamepad moves, aims, throws and dashes, and unplugging it stops the lantern', async ({
  newPlayer,
}) => {
  const { player, page, wire } = await play(newPlayer, () => {
    navigator.getGamepads = () => [null, window.pad ?? null];
  });
  const hold = (axes, button?) =>
    page.evaluate(
      ([axes, button]) => {
        window.pad = {
          mapping: 'standard',
          axes,
          buttons: Array.from({ length: 17 }, (_, i) => ({ pressed: i === button })),
        };
      },
      [axes, button],
    );
  expect(await wire.buttonsDuring(() => hold([0.1, -0.15, 0, 0]))).toBe(0);
  await hold([0, -1, -1, 0], 7);
  await expect
    .poll(() => wire.inputs.at(-1))
    .toMatchObject({ buttons: Buttons.Move | Buttons.Throw, heading: NORTH, aim: WEST });
  await hold([1, 0, 0, 0], 0);
  await expect
    .poll(() => wire.inputs.at(-1))
    .toMatchObject({ buttons: Buttons.Move | Buttons.Dash, heading: EAST });
  await expect(player.button(/^Throw/)).toContainText('RT');
  await page.evaluate('window.pad = null');
  await wire.steers(null);
});
