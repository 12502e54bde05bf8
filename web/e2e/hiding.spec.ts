// Two players, of whom one hides.

import { CELL } from '../../shared/motion/motion.ts';
import { Flags } from '../../shared/protocol/protocol.ts';
import { expect, test } from './fixtures.ts';
import { distance } from './rig/pilot.ts';
import { Wire } from './rig/wire.ts';

test.use({ frameRate: 10 });

test('the page of a foe never gets the place of a lantern that hides', async ({ newPlayer, server }) => {
  // The seed starts the hider away from the foe’s light and from a beacon’s ring, which would show it.
  const code = await server.createRoom({ bots: 0, moths: 'off', weather: 'off', seed: 1 });
  const [hider, seeker] = [await newPlayer('Fern'), await newPlayer('Moss')];
  const [own, foe] = [new Wire(hider.page), new Wire(seeker.page)];
  await hider.join(code);
  await seeker.join(code);
  await seeker.button('Ready').click();
  await hider.button('Start').click();
  await hider.playing();

  const { keyboard } = hider.page;
  const { id } = await hider.onServer();
  const asFoeHasIt = () => foe.latest('Frame')?.lanterns.find((lantern) => lantern.id === id);
  await keyboard.down('ShiftLeft');
  await expect(hider.page.locator('.statuses')).toContainText('Hidden');

  /** Walks while hidden, and says whether the lantern stayed so. */
  async function sneaks(): Promise<boolean> {
    await expect.poll(() => asFoeHasIt().flags & Flags.Hidden).toBeTruthy();
    const [lastSeen, since] = [asFoeHasIt(), foe.received.length];
    // A hedge may be in the way on some sides.
    const hasMoved = () => distance(own.latest('Own').body, lastSeen) > CELL / 2;
    for (const key of ['KeyA', 'KeyW', 'KeyD', 'KeyS']) {
      if (!hasMoved()) await own.buttonsDuring(() => keyboard.press(key, { delay: 250 }));
    }
    expect(hasMoved()).toBe(true);
    const entries = foe.received
      .slice(since)
      .flatMap((message) => (message.type === 'Frame' || message.type === 'Sight' ? message.lanterns : []))
      .filter((lantern) => lantern.id === id);
    const shownAt = entries.findIndex(({ flags }) => !(flags & Flags.Hidden));
    const places = entries.slice(0, shownAt < 0 ? undefined : shownAt).map(({ x, y }) => `${x} ${y}`);
    expect(places.filter((place) => place !== `${lastSeen.x} ${lastSeen.y}`)).toEqual([]);
    return shownAt < 0 && places.length > 0;
  }
  // A page that stalls for half a second sends no inputs, which opens its shutters. It then has another go.
  expect((await sneaks()) || (await sneaks()) || (await sneaks()), 'it stayed hidden').toBe(true);

  await keyboard.up('ShiftLeft');
  await expect.poll(() => distance(asFoeHasIt(), own.latest('Own').body)).toBe(0);
});
