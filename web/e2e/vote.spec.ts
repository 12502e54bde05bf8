import { expect, test } from './fixtures.ts';
import { audit, NARROW } from './rig/audit.ts';
import { Wire } from './rig/wire.ts';

test.use({ flags: { bots: 4, 'round-seconds': 30 } });

const [A, RIGHT] = [0, 15];

test('players vote by key, touch and gamepad, and the card that wins is played', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  const ben = await newPlayer('Ben', NARROW);
  const wire = new Wire(ada.page);
  await ada.page.addInitScript(() => {
    window.buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    navigator.getGamepads = () => [
      { index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons: window.buttons },
    ];
  });
  const press = (at) =>
    ada.page.evaluate(async (button) => {
      for (const pressed of [true, false]) {
        window.buttons[button] = { pressed, value: Number(pressed) };
        // The page reads a gamepad once in each frame.
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      }
    }, at);
  const cardsOf = ({ page }) =>
    page.getByRole('region', { name: 'Vote for the next round' }).getByRole('button');
  const [adas, bens] = [cardsOf(ada), cardsOf(ben)];
  const counts = (...votes) => expect(bens).toContainText(votes.map((count) => `${count} vote`));

  // Both have loaded before either presses, as Play passes over a round that is nearly done.
  await Promise.all([ada.open(), ben.open()]);
  for (const { page } of [ada, ben]) await expect(page.locator('#stage.lit')).toBeAttached();
  for (const player of [ada, ben]) {
    await player.button('Play').click();
    await player.playing();
  }
  await ada.page.keyboard.down('Digit1');
  await expect(adas).toHaveCount(3);
  await expect(ada.page.locator('.settling')).toHaveCount(0);
  await ada.page.keyboard.down('Digit1'); // a repeat of the key that has been held since the round
  await bens.nth(1).tap();
  await counts(0, 1, 0);

  await ada.page.keyboard.press('Digit3');
  await counts(0, 1, 1);
  for (const button of [RIGHT, RIGHT, A]) await press(button);
  await counts(0, 2, 0);
  await expect(adas.nth(1)).toHaveAttribute('aria-pressed', 'true');
  await audit(ben, 'the vote');

  await expect(adas).toHaveCount(0);
  const { game, map, layout } = wire.latest('Roster').settings;
  const won = wire.latest('Ballot').cards[1];
  expect({ game, map, layout }).toEqual({ game: won.game, map: won.map, layout: won.layout });
});
