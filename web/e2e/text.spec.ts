// What people type, in any script, is shown as they typed it and is never markup.

import { expect, test } from './fixtures.ts';

const FAMILY = '👨‍👩‍👧‍👦';

test('markup in a name, a title and chat stays text', async ({ newPlayer }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const [ada, ben] = [await newPlayer('<img src=x>'), await newPlayer('Ben')];
  const injected = (player) => player.page.locator('img[src=x]');
  await ada.host();
  await ada.box('Title').fill(markup);
  await ada.page.getByRole('checkbox', { name: 'Public' }).check();

  await ben.open();
  await expect(ben.page.getByRole('link', { name: markup })).toContainText('1/20');
  await expect(injected(ben)).toHaveCount(0);
  await ben.page.getByRole('link', { name: markup }).click();
  await ben.button('Join').click();
  await expect(ben.heading(markup)).toBeVisible();
  await ada.say(markup);
  await expect(ben.messages).toContainText(`<img src=x> ${markup}`);
  await expect(injected(ben)).toHaveCount(0);

  await ada.say('/start');
  await expect(ben.page.getByRole('region', { name: 'Scores' })).toContainText('<img src=x>');
  await expect(injected(ben)).toHaveCount(0);
  await expect(ada.clock).toBeVisible();
  await ada.say('/end');
  await expect(ben.page.getByRole('region', { name: 'Standings' })).toContainText('<img src=x>');
  await expect(injected(ben)).toHaveCount(0);
});

test('emoji, Arabic and Thai are shown whole and in order, and one reader can mute another', async ({
  newPlayer,
}) => {
  const [ada, ben] = [await newPlayer(FAMILY.repeat(17)), await newPlayer('ليلى')];
  await ben.join(await ada.host());
  await expect(ben.button(FAMILY).locator('bdi')).toHaveText(FAMILY.repeat(16));

  await ben.say('3 สวัสดีครับ');
  const line = ada.messages.getByRole('paragraph').filter({ hasText: 'สวัสดีครับ' });
  await expect(line).toHaveText('ليلى 3 สวัสดีครับ');
  // Without isolation the digit would join the Arabic, and jump to its left.
  const [name, words] = await Promise.all([0, 1].map((nth) => line.locator('bdi').nth(nth).boundingBox()));
  expect(name.x + name.width).toBeLessThanOrEqual(words.x);

  await ada.button('ليلى').click();
  await ada.button('Mute for me').click();
  await expect(line).toBeHidden();
  await expect(ben.messages).toContainText('สวัสดีครับ');
});

test('the Enter that confirms an IME candidate sends nothing', async ({ newPlayer }) => {
  const ada = await newPlayer('Ada');
  await ada.host();
  const ime = await ada.page.context().newCDPSession(ada.page);
  const confirm = (keyCode) =>
    ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: keyCode });
  await ada.box('Chat').focus();
  await ime.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
  await confirm(13);
  await ime.send('Input.insertText', { text: '日本' });
  // Safari ends the composition first, and tells only by the key code.
  await confirm(229);
  await expect(ada.box('Chat')).toHaveValue('日本');
  await ada.page.keyboard.press('Enter');
  await expect(ada.messages.getByText(/日本|にほん/)).toHaveText(['日本']);
});

test('a code joins in lower case, with spaces, or as a whole link', async ({ newPlayer, server }) => {
  const ada = await newPlayer('Ada');
  await ada.open();
  for (const typed of [
    (code) => ` ${code.slice(0, 3)} ${code.slice(3)} `.toLowerCase(),
    (code) => `${server.url}r/${code}?from=chat`,
  ]) {
    const code = await server.createRoom();
    await ada.box('Room code').fill(typed(code));
    await ada.button('Join').click();
    await expect(ada.page).toHaveURL(`${server.url}r/${code}`);
    await ada.button('Leave').click();
  }
});
