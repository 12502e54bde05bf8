// The admin panel, from the login to the audit log.

import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixtures.ts';
import { INSECURE_HOST } from './rig/chromium.ts';

const PHONE = { viewport: { width: 360, height: 640 } };
const MARKUP = '<img src=x onerror=alert(1)>';
/** Short enough for a name. */
const NAME = '<img src=x>';

async function signIn(admin, token) {
  await admin.page.getByLabel('Admin token').fill(token);
  await admin.page.keyboard.press('Enter');
}

async function openPanel(newPlayer, server, options) {
  const admin = await newPlayer('Operator', options);
  await admin.open('admin');
  await signIn(admin, server.adminToken);
  await expect(admin.heading('Health')).toBeAttached();
  return admin;
}

const link = (admin, name) => admin.page.getByRole('link', { name });
const dialog = (admin) => admin.page.getByRole('dialog');
const region = (admin, name) => admin.page.getByRole('region', { name });

/** Passes axe, fits the window, and has made no element of what players typed. */
async function expectSound({ page }) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' ')}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
}

test.describe('under a base path', () => {
  test.use({ flags: { 'base-path': '/play/' } });

  test('the operator signs in over plain http, reads the charts, and signs out', async ({
    newPlayer,
    server,
    allowedErrors,
  }) => {
    allowedErrors.push(/401/);
    const admin = await newPlayer('Operator', {
      ...PHONE,
      baseURL: server.url.replace('127.0.0.1', INSECURE_HOST),
    });
    const { page } = admin;
    await admin.open('admin');
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await signIn(admin, 'wrong');
    await expect(page.getByRole('alert')).toContainText("not this server's admin token");
    await expectSound(admin);
    await signIn(admin, server.adminToken);

    await expect(region(admin, 'Verdict')).toContainText('of the 50 ms budget');
    await server.createRoom();
    await expect(region(admin, 'Players and rooms')).toContainText('Rooms 1');
    await expect(page.locator('.chart canvas')).toHaveCount(15);
    await expectSound(admin);

    // The line of rooms is mint, and so is a mark's label, which alone reaches the top of the canvas.
    const mint = (title, rows) =>
      region(admin, title)
        .locator('canvas')
        .evaluate((canvas, rows) => {
          const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, rows);
          return data.some(
            (red, i) =>
              i % 4 === 0 && data[i + 3] > 99 && data[i + 1] > 220 && red < 135 && data[i + 2] < 195,
          );
        }, rows);
    await expect.poll(() => mint('Players and rooms', 140)).toBe(true);
    expect(await mint('Drift', 8)).toBe(false);
    await page.getByLabel('Broadcast', { exact: true }).selectOption('2');
    await admin.button('Apply').click();
    await expect.poll(() => mint('Drift', 8)).toBe(true);
    expect((await server.api('admin/loop')).broadcastEvery).toBe(2);

    const slider = page.getByRole('slider', { name: 'Figures at' });
    await slider.press('Home');
    const oldest = await slider.getAttribute('aria-valuetext');
    expect(oldest).toMatch(/\d:\d\d/);
    await page.reload();
    await slider.press('Home');
    await expect(slider).toHaveAttribute('aria-valuetext', oldest);

    const cookies = await page.context().cookies();
    expect(await page.evaluate(() => document.cookie)).toBe('');
    await admin.button('Sign out').click();
    await expect(admin.button('Sign in')).toBeVisible();
    await page.context().addCookies(cookies);
    expect(await page.evaluate(async () => (await fetch('api/admin/loop')).status)).toBe(401);
  });
});

test('the operator finds a room, announces, kicks and bans, and what players typed stays text', async ({
  newPlayer,
  server,
}) => {
  const code = await server.createRoom({ title: MARKUP, bots: 2 });
  const [fern, pest] = [await newPlayer('Fern'), await newPlayer(NAME)];
  await fern.join(code);
  await pest.join(code);
  await pest.say(`${MARKUP} said`);
  await expect(fern.messages).toContainText(`${MARKUP} said`);
  await fern.say(`/report ${NAME} ${MARKUP} why`);

  const admin = await openPanel(newPlayer, server, PHONE);
  const { page } = admin;
  await link(admin, 'Rooms').click();
  await page.getByRole('searchbox').fill('elsewhere');
  await expect(page.getByText('No room matches')).toBeVisible();
  await page.getByRole('searchbox').fill('ONERROR');
  await expect(page.locator('tbody tr')).toHaveText([new RegExp(`${code}<img src=x onerror`)]);
  await expectSound(admin);
  await link(admin, code).click();
  await expect(page.getByRole('img', { name: 'Live map' })).toContainText(NAME);
  await expectSound(admin);

  await admin.button('Announce').click();
  await expect(admin.box('Announcement')).toBeFocused();
  await page.keyboard.type('Restart at noon\n');
  await expect(fern.messages).toContainText('Restart at noon');

  await admin.button(`Kick ${NAME}`).click();
  await dialog(admin).getByRole('button', { name: 'Kick' }).click();
  await expect(pest.page.getByText('operator removed you')).toBeVisible();
  await pest.join(code);

  await link(admin, 'Reports 1').click();
  await expect(admin.heading('Reports')).toBeVisible();
  await expect(page.getByRole('listitem')).toContainText(
    `${NAME}, reported by Fern${MARKUP} whyTheir last lines${MARKUP} said`,
  );
  await expectSound(admin);
  await admin.button(`Ban ${NAME}`).click();
  // A form takes the focus a moment after it opens, and would take what is being typed with it.
  await expect(dialog(admin).getByRole('checkbox').first()).toBeFocused();
  await admin.box('Reason').fill(MARKUP);
  await expectSound(admin);
  await admin.box('Reason').press('Enter');
  await expect(page.getByRole('status')).toContainText('removed 1 player');
  await expect(
    pest.page.getByText(`banned from this server for 24 hours. The reason given: ${MARKUP}`),
  ).toBeVisible();
  await admin.button('Resolve report 1').click();
  await expect(page.getByText('No open reports')).toBeVisible();

  await link(admin, 'Bans').click();
  await expect(page.getByRole('listitem')).toContainText(MARKUP);
  await expectSound(admin);
  await admin.button('Lift').click();
  await expect(page.getByText('Nobody is banned')).toBeVisible();

  await link(admin, 'Audit log').click();
  await expect(page.getByRole('listitem')).toContainText([
    `Unban ${NAME}`,
    `Resolve report ${NAME}`,
    `Ban ${NAME}`,
    `Kick ${NAME} in room ${code}`,
    'Announce Restart at noon',
    'Sign in',
  ]);
  await expectSound(admin);
});

test('the operator watches a room that has a password, and closes it', async ({
  newPlayer,
  server,
  allowedErrors,
}) => {
  allowedErrors.push(/404/);
  const admin = await openPanel(newPlayer, server);
  const code = await server.createRoom({ password: 'hunter2', title: 'Secret garden' });
  await admin.open(`admin#rooms/${code}`);
  const opening = admin.page.waitForEvent('popup');
  await admin.button('Watch').click();
  const watching = await opening;
  await expect(watching.getByText('Secret garden')).toBeVisible();

  await admin.page.bringToFront();
  await admin.button('Close room').click();
  await admin.button('Close the room').click();
  await expect(watching.getByText('operator closed this room')).toBeVisible();
  await expect(admin.page.getByText('This room is not open')).toBeVisible();
});

test('a slip acts on one row, wide text is clipped, and the panel says what is true', async ({
  newPlayer,
  server,
  allowedErrors,
}) => {
  allowedErrors.push(/400.*bans/);
  const wide = (length: number) => '\uFDFD'.repeat(length);
  const code = await server.createRoom({ title: wide(40) });
  const zoe = await newPlayer('Zoë’s');
  await zoe.join(code);
  await zoe.page.goto('about:blank');
  const pest = await newPlayer(wide(16));
  await pest.join(code);
  await pest.say(`/report Zoë’s ${wide(20)}`);
  const admin = await openPanel(newPlayer, server, PHONE);
  const { page } = admin;
  const expectClipped = async (view: string) => {
    const boxes = await page
      .locator('main bdi:not(.lengthy *, .brief > :not(.name))')
      .evaluateAll((all) =>
        all
          .map((text) => text.getBoundingClientRect())
          .map(({ right, height }) => right <= innerWidth && height < 60),
      );
    expect(new Set(boxes), view).toEqual(new Set([true]));
    expect(
      await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
      view,
    ).toBeLessThanOrEqual(0);
  };

  await link(admin, 'Rooms').click();
  await page.getByRole('searchbox').fill("zoe's");
  await expect(link(admin, code)).toBeVisible();
  await expectClipped('rooms');
  await link(admin, code).click();
  await expect(page.getByText(/^[0-9a-f]{20}$/)).toHaveCount(2);
  await expectClipped('room');
  await admin.button('Mute Zoë’s').dblclick({ delay: 150 });
  await expect(admin.button('Unmute Zoë’s')).toBeEnabled();
  await link(admin, 'Reports 1').click();
  await expect(admin.heading('Reports')).toBeVisible();
  await expect(page.getByText(/^[0-9a-f]{20}$/)).toBeVisible();
  await expectClipped('reports');

  for (const name of ['Ann', 'Ben', wide(40)])
    await server.api('admin/bans', 'POST', { address: '203.0.113.7', name });
  await link(admin, 'Bans').click();
  await expect(page.getByRole('listitem')).toHaveCount(3);
  await admin.button('Add a ban').click();
  await expect(admin.box('Address or range')).toBeFocused();
  await admin.box('Profile id').fill('Hana');
  await admin.box('Profile id').press('Enter');
  await expect(dialog(admin).getByRole('alert')).toContainText('No profile can have the id');
  await page.keyboard.press('Escape');
  await expectClipped('bans');
  // The second click comes once the next row has moved under the pointer.
  await admin.button('Lift the ban on Ben').click();
  await expect(page.getByRole('listitem')).toHaveCount(2);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(admin.button('Lift the ban on Ann')).toBeEnabled();
  await expect(page.getByRole('status')).toContainText(
    'Still in force on the same profile, address or name: 2 bans',
  );
  await admin.button('Undo').click();
  await expect(page.getByRole('listitem')).toHaveCount(3);
  await link(admin, 'Audit log').click();
  await expect(page.getByRole('listitem')).toContainText([
    /^Ban Ben/,
    /^Unban Ben/,
    /^Ban/,
    /^Ban Ben/,
    /^Ban Ann/,
    /^Mute/,
    /^Sign in/,
  ]);
  await expect(page.getByRole('listitem')).toHaveCount(7);
  await expectClipped('audit');

  // The request itself would be given up only after 10 s, with other words.
  await link(admin, 'Health').click();
  await server.freeze(async () => {
    await expect(page.getByRole('alert')).toHaveText(
      'The server does not answer. What is shown may be out of date.',
    );
    await expect(region(admin, 'Verdict')).toContainText('No word from the server');
    await expect(link(admin, 'No answer')).toBeInViewport({ ratio: 1 });
    await expect(link(admin, 'Scripts')).toBeInViewport({ ratio: 1 });
  });
  await expect(page.getByRole('alert')).toBeHidden();
});
