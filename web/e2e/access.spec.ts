// Every screen, for everybody: axe, a narrow phone, the keyboard alone, and names that mean one thing.

import { expect, test } from './fixtures.ts';
import { audit, NARROW } from './rig/audit.ts';

test('the pages outside a room pass axe and fit 360 px', async ({ newPlayer, server, allowedErrors }) => {
  const code = await server.createRoom({ public: true, title: 'W'.repeat(40), password: 'secret' });
  const ada = await newPlayer('Ada', NARROW);
  await ada.open();
  await expect(ada.page.getByRole('link', { name: 'WWW' })).toBeVisible();
  await audit(ada, 'home');
  await ada.button('Settings').click();
  await audit(ada, 'settings');
  await ada.button('Close').click();
  await ada.page.getByRole('link', { name: 'How to play' }).click();
  await audit(ada, 'how to play');
  await ada.open(`r/${code}`);
  await audit(ada, 'invite');
  await ada.button('Join').click();
  await expect(ada.heading('password')).toBeVisible();
  await audit(ada, 'refusal');
  allowedErrors.push(/404.*nowhere/);
  await ada.open('nowhere');
  await expect(ada.heading('Nothing grows here')).toBeVisible();
  await audit(ada, 'not found');
});

test('the screens of a room pass axe and fit 360 px', async ({ newPlayer, server }) => {
  const ada = await newPlayer('W'.repeat(16), NARROW);
  await ada.join(await server.createRoom({ title: 'W'.repeat(40), mode: 'teams' }));
  await ada.say('W'.repeat(200));
  await audit(ada, 'lobby');
  await ada.button(/^WWW/).click();
  await audit(ada, 'member');
  await ada.button('Close').click();
  await ada.button('Start').click();
  await ada.playing();
  await ada.button('All scores').tap();
  await audit(ada, 'round');
  await ada.button('Menu').tap();
  await audit(ada, 'menu');
  await ada.button('End round').click();
  await expect(ada.button('Start rematch')).toBeVisible();
  await audit(ada, 'results');
});

test('the keyboard alone hosts, starts, chats, rebinds a key and leaves', { tag: '@journey' }, async ({
  newPlayer,
}) => {
  const ada = await newPlayer('Ada');
  const { keyboard } = ada.page;
  const choose = async (target) => {
    await expect(target).toBeVisible();
    for (let tabs = 0; !(await target.evaluate((element) => element.matches(':focus-visible'))); tabs++) {
      expect(tabs).toBeLessThan(40);
      await keyboard.press('Tab');
    }
    await expect(target).toHaveCSS('outline-style', 'solid');
    await keyboard.press('Enter');
  };
  await ada.open();
  await choose(ada.button('Host a game'));
  await choose(ada.button('Start'));
  await ada.playing();
  await expect(ada.page.getByRole('status').filter({ hasText: 'The round is on' })).toBeAttached();

  await keyboard.down('Tab');
  await expect(ada.page.getByRole('table')).toContainText('Ada');
  await keyboard.up('Tab');
  await expect(ada.page.getByRole('table')).toBeHidden();
  await keyboard.press('F3');
  await expect(ada.page.getByRole('region', { name: 'Net graph' })).toContainText(
    /ping.*jitter.*corrections.*fps/,
  );
  await keyboard.press('Enter');
  await keyboard.type('well played');
  await keyboard.press('Enter');
  await expect(ada.messages).toContainText('Ada well played');
  await expect(ada.box('Chat')).not.toBeFocused();

  await keyboard.press('Escape');
  await choose(ada.button(/^Settings/));
  await choose(ada.page.getByRole('dialog').getByRole('button', { name: 'dash' }));
  await keyboard.press('q');
  await ada.page.reload();
  await expect(ada.button('Dash')).toContainText('Q');
  await keyboard.press('Escape');
  await ada.leaveRound(choose);
  await expect(ada.button('Play')).toBeVisible();
});

test('the map editor passes axe and fits 360 px', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada', NARROW);
  await ada.open('editor?from=lily-pond');
  await expect(ada.box('Map name')).toHaveValue('Lily Pond');
  await ada.button('Test with bots').click();
  await expect(ada.page.getByRole('heading', { name: 'The bots found' })).toBeVisible({ timeout: 60_000 });
  await ada.page.getByRole('application').press('z');
  await expect(ada.button('has no twin')).toBeVisible();
  await audit(ada, 'editor');
  for (const dialog of ['Resize', 'Map as text', 'Drawings', 'How to draw']) {
    await ada.button(dialog).click();
    await audit(ada, dialog);
    await ada.button('Close').click();
  }
});
