// No slip of a finger destroys anything, and what the room's screens say is true.

import { Flags } from '../../shared/protocol/protocol.ts';
import { expect, test } from './fixtures.ts';
import { audit, NARROW } from './rig/audit.ts';
import { Wire } from './rig/wire.ts';

const PHONE = { ...NARROW, isMobile: true };
/** One character, as wide as a word. */
const WIDE = '\ufdfd';

test('in a lobby on a phone', async ({ newPlayer, server }) => {
  const [ada, ben] = [await newPlayer(WIDE.repeat(16), PHONE), await newPlayer('Ben', PHONE)];
  const wire = new Wire(ada.page);
  const commands = () => wire.sent.filter((message) => message.type === 'Command');
  const dialog = ada.page.getByRole('dialog');
  const code = await server.createRoom({ title: WIDE.repeat(40), mode: 'teams' });
  await ada.join(code);
  await ben.join(code);

  await test.step('wide titles and names are clipped', async () => {
    expect((await ben.heading(WIDE).boundingBox()).height).toBeLessThan(80);
    expect((await ben.button(WIDE).boundingBox()).height).toBeLessThan(200);
    const name = await ben.page.getByText('Waiting for').locator('bdi').boundingBox();
    expect(name.x + name.width).toBeLessThanOrEqual((await ben.button(/^Ready/).boundingBox()).x);
    await audit(ben, 'lobby with wide text');
  });

  await test.step('a tap on a name in chat only opens its menu, and Mute for me follows the person', async () => {
    await ben.say('hello');
    await ada.messages.getByText('Ben', { exact: true }).tap();
    await expect(ada.page.getByRole('dialog', { name: 'Ben' })).toBeVisible();
    expect(commands()).toEqual([]);
    await ada.button('Mute for me').tap();
    await ada.button('Close').tap();
    await ben.button('Leave').tap();
    await ben.box('Name').fill('Troll');
    await ben.box('Room code').fill(code);
    await ben.button('Join').tap();
    await ben.say('boo');
    await expect.poll(() => wire.latest('Chat').text).toBe('boo');
    await expect(ada.button(/^Troll/)).toContainText('muted');
    await expect(ada.messages).not.toContainText(/hello|boo/);
  });

  await test.step('a name is completed by touch and by keyboard', async () => {
    await ada.box('Chat').fill('/w tr');
    await audit(ada, 'completions');
    await ada.page.getByRole('option', { name: 'Troll' }).tap();
    await expect(ada.box('Chat')).toHaveValue('/w "Troll" ');
    await ada.box('Chat').fill('/w');
    for (const key of ['Tab', 'ArrowDown', 'Enter', 'h', 'i', 'Enter']) await ada.page.keyboard.press(key);
    await expect.poll(commands).toMatchObject([{ verb: 'w', target: expect.any(Number), text: 'hi' }]);
    await expect(ben.messages).toContainText('to Troll');
  });

  await test.step('a double click on Ban only asks, and a bot cannot be moved', async () => {
    await ada.button(/^Troll/).tap();
    await expect(ada.button('Move to')).toBeVisible();
    await ada.button('Ban from room').dblclick();
    await expect(dialog).toContainText('Ban this player?');
    await ada.button('Cancel').tap();
    await ada.button(/ bot$/).first().tap();
    await expect(dialog.getByRole('button')).toHaveCount(1);
    await ada.button('Close').tap();
  });

  await test.step('half a password is not saved, Escape undoes a title, and banners show in the dialog', async () => {
    await ada.button('Menu').tap();
    await ada.button('Room settings').tap();
    const [password, title] = ['Password', 'Title'].map((name) => dialog.getByRole('textbox', { name }));
    await password.fill('hal');
    await title.fill('Oops');
    await title.press('Escape');
    await password.press('Escape');
    await expect(title).toHaveValue(WIDE.repeat(40));
    await expect(password).toBeEmpty();
    await server.api('admin/announcements', 'POST', { text: 'Closing soon' });
    await expect(dialog.getByRole('alert')).toContainText('Closing soon');
    expect(commands()).toHaveLength(1);
  });
});

test('across the phases of a round', async ({ newPlayer, server }) => {
  const [ada, ben] = [await newPlayer('Ada'), await newPlayer('Ben')];
  const wire = new Wire(ada.page);
  const code = await server.createRoom({ mode: 'teams', bots: 0, density: 300, roundSeconds: 600 });
  await ada.join(code);
  await ben.join(code);

  await test.step('a draft for the team is not read by the other when the round starts', async () => {
    await ben.button(/^Team/).click();
    await ben.box('Chat').fill('go left');
    await ada.button('Start').dblclick();
    await ben.playing();
    await ben.page.keyboard.press('Enter');
    await expect(ben.messages).toContainText('teamBen go left');
    await ben.say('/me waves');
    await expect.poll(() => wire.latest('Chat').text).toBe('waves');
    expect(JSON.stringify(wire.received.filter(({ type }) => type === 'Chat'))).not.toContain('go left');
    await expect(ada.page.getByRole('alert')).toBeEmpty();
  });

  await test.step('a player is told that a bot stood in, and is asked before losing its score', async () => {
    const { id } = await ben.onServer();
    const score = () => wire.latest('Sync').scores.find((entry) => entry.id === id).score;
    await ben.page.goBack();
    // Less than a second of standing in is not worth a notice.
    const frame = () => wire.latest('Frame');
    await expect
      .poll(() => frame().lanterns.find((each) => each.id === id).flags & Flags.StandIn)
      .not.toBe(0);
    const since = frame().elapsed;
    await expect.poll(() => frame().elapsed).toBeGreaterThan(since + 60);
    await expect.poll(score).toBeGreaterThan(0);
    await ada.say('/pause');
    await ben.page.goForward();
    await ben.admitted();
    await ada.say('/resume');
    await expect(ben.page.getByRole('alert')).toContainText('A bot played for you');
    for (const [button, question] of [
      ['Just watch', 'Give up your seat?'],
      ['Leave room', 'Leave this round?'],
    ]) {
      await ben.button('Menu').click();
      await ben.button(button).click();
      await expect(ben.page.getByRole('dialog', { name: question })).toBeVisible();
      await ben.button('Cancel').click();
    }
  });

  await test.step('a double click on End stays on the results, where a held Tab moves no focus', async () => {
    const { keyboard } = ben.page;
    await ben.page.evaluate(() => (document.activeElement as HTMLElement).blur());
    await keyboard.down('Tab');
    await ada.button('Menu').click();
    await ada.button('End round').dblclick();
    await expect(ben.page.getByText('Round 1 results')).toBeVisible();
    for (let repeat = 0; repeat < 3; repeat++) await keyboard.down('Tab');
    await keyboard.up('Tab');
    await expect(ben.page.locator(':focus')).toHaveCount(0);
    await expect(ada.button('Start rematch')).toBeVisible();
  });

  await test.step('a guest sees what has changed, and all the settings', async () => {
    await ada.say('/set speed 150');
    await expect(ben.page.getByText('Changed for the next round')).toHaveText(/round: Speed: 150%$/);
    await ben.button('Menu').click();
    await ben.button('Room settings').click();
    await expect(ben.page.getByRole('slider', { name: 'Speed' })).toHaveValue('150');
    await ben.button('Close').click();
  });

  await test.step('a round that is ended in its countdown has no podium', async () => {
    await ada.box('Chat').evaluate((box: HTMLInputElement) => {
      for (const line of ['/start', '/end']) {
        box.value = line;
        box.dispatchEvent(new Event('input'));
        box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
      }
    });
    await expect(ben.heading('The round was called off')).toBeVisible();
    await expect(ben.page.getByRole('list', { name: 'Podium' })).toHaveCount(0);
  });
});

test('a refusal shows in the dialog that caused it, and costs no words', async ({ newPlayer, server }) => {
  const [ada, ben] = [await newPlayer('Ada'), await newPlayer('Ben')];
  const code = await server.createRoom({ chat: false });
  await ada.join(code);
  await ben.join(code);
  await ben.say('/w Ada psst');
  await expect(ben.page.getByRole('alert')).toContainText('turned chat off');
  await expect(ben.box('Chat')).toHaveValue('/w Ada psst');

  const dialog = ada.page.getByRole('dialog');
  await ada.button(/^Ben/).click();
  await ada.box('Rename').fill('\u200b');
  await ada.box('Rename').press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('blank');
  await expect(ada.box('Rename')).toHaveValue('\u200b');
  await expect(ada.box('Whisper')).toHaveCount(0);
  await ada.box('Report').fill('rude');
  await ada.box('Report').press('Enter');
  await expect(dialog).toBeHidden();
  await expect(ada.messages).toContainText('has gone to the operator');
});

test('a team with no rival wins nothing', async ({ newPlayer, server }) => {
  const ada = await newPlayer('Ada');
  await ada.join(await server.createRoom({ mode: 'teams', bots: 0 }));
  await ada.button('Start').click();
  await ada.playing();
  await ada.say('/end');
  await expect(ada.heading('No rivals, so nobody wins')).toBeVisible();
  await expect(ada.page.getByRole('list', { name: 'Podium' })).toHaveCount(0);
});

test('the public list is searched as a keyboard types', async ({ newPlayer, server }) => {
  for (const title of ['Hana’s garden', 'Friday', 'Saturday'])
    await server.createRoom({ title, public: true });
  const ada = await newPlayer('Ada', PHONE);
  await ada.open();
  await ada.box('Search rooms').fill("hana's garden");
  await expect(ada.page.getByRole('listitem')).toHaveText([/^Hana’s garden/]);
});
