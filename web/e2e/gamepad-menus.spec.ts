import { expect, test } from './fixtures.ts';

const [A, B, START, DOWN] = [0, 1, 9, 13];

test('a gamepad alone presses Play, and opens and closes the menu', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  await ada.page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    navigator.getGamepads = () => [
      { index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons },
    ];
    window.tap = async (at) => {
      for (const pressed of [true, false]) {
        buttons[at] = { pressed, value: Number(pressed) };
        await new Promise(requestAnimationFrame);
      }
    };
  });
  const tap = (button) => ada.page.evaluate((at) => window.tap(at), button);

  await ada.open();
  await tap(A);
  await expect(ada.button('Play')).toHaveCSS('outline-style', 'solid');
  await tap(A);
  await ada.playing();
  await tap(START);
  await tap(DOWN);
  await expect(ada.button('Invite friends')).toBeFocused();
  await tap(B);
  await expect(ada.page.getByRole('dialog')).toBeHidden();
});

test('the game plays in a browser that refuses to list its gamepads', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  await ada.page.addInitScript(() => {
    navigator.getGamepads = () => {
      throw new DOMException('Access to the feature "gamepad" is disallowed', 'SecurityError');
    };
  });
  await ada.open();
  await ada.button('Play').click();
  await ada.playing();
});
