// Browsers in unkind circumstances.

import { Flags } from '../../shared/protocol/protocol.ts';
import { expect, test } from './fixtures.ts';
import { INSECURE_HOST } from './rig/chromium.ts';
import { Pilot } from './rig/pilot.ts';

test.use({ flags: { bots: 0, 'round-seconds': 600 } });

test('plain http on a LAN hosts, copies the invite and joins', async ({ newPlayer, server }) => {
  const baseURL = server.url.replace('127.0.0.1', INSECURE_HOST);
  const [ada, ben] = [await newPlayer('Ada', { baseURL }), await newPlayer('Ben', { baseURL })];
  const code = await ada.host();
  expect(await ada.page.evaluate(() => isSecureContext)).toBe(false);
  await ada.button('Copy link').click();
  await ada.box('Chat').press('ControlOrMeta+v');
  await expect(ada.box('Chat')).toHaveValue(`${baseURL}r/${code}`);
  await ben.join(code);
  await expect(ada.button(/^Ben/)).toBeVisible();
});

test('an invite says who can open it, and follows the server to a new network', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  const code = await ada.host();
  await expect(ada.page.getByText('This link works only on this computer.')).toBeVisible();
  // A test's server is on loopback alone, so its answer is replaced by that of one on a network.
  await ada.page.route('**/api/address', (route) => route.fulfill({ json: { url: 'http://192.168.1.20/' } }));
  await ada.page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(ada.page.getByText(`http://192.168.1.20/r/${code}`)).toBeVisible();
  await expect(ada.page.getByText('This link works only on this network.')).toBeVisible();
});

test('the game plays with storage blocked', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  const pilot = new Pilot(ada.page);
  await ada.page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      });
    }
  });
  await ada.play();
  await pilot.walkACell();
});

test('a hidden tab keeps its link and returns to the present, whatever the system clock does', async ({
  newPlayer,
}) => {
  const ada = await newPlayer('Ada');
  const pilot = new Pilot(ada.page);
  let sockets = 0;
  ada.page.on('websocket', () => sockets++);
  // Headless Chromium hides no tab, so this does what hiding does: it says so, and holds animation frames back.
  await ada.page.addInitScript(() => {
    const request = requestAnimationFrame;
    const held = [];
    let hidden = false;
    Object.defineProperty(document, 'hidden', { get: () => hidden });
    window.requestAnimationFrame = (callback) => (hidden ? held.push(callback) : request(callback));
    window.setHidden = (now) => {
      hidden = now;
      document.dispatchEvent(new Event('visibilitychange'));
      if (!hidden) for (const callback of held.splice(0)) request(callback);
    };
  });
  await ada.play();
  const lag = async () => {
    const left = pilot.frame.left / 60;
    const [minutes, seconds] = (await ada.clock.textContent()).split(':').map(Number);
    return Math.abs(minutes * 60 + seconds - left);
  };

  await ada.page.evaluate(() => setHidden(true));
  await expect.poll(() => pilot.lantern().flags & Flags.StandIn).toBeTruthy();
  await expect.poll(lag).toBeGreaterThan(3);
  await ada.page.evaluate(() => setHidden(false));
  await expect.poll(lag).toBeLessThan(1.5);
  await expect.poll(() => pilot.lantern().flags & Flags.StandIn).toBeFalsy();

  for (const hours of [1, -2]) {
    await ada.page.evaluate((jump) => {
      const Before = Date;
      window.Date = class extends Before {
        constructor(...given) {
          super(...(given.length ? given : [Date.now()]));
        }
        static now = () => Before.now() + jump;
      };
    }, hours * 3_600_000);
    await pilot.walkACell();
    await expect.poll(lag).toBeLessThan(1.5);
  }
  expect(sockets).toBe(1);
});
