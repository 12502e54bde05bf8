import { expect, test } from './fixtures.ts';

test('the host ticks a house rule, a guest sees it, and both see it played', async ({ newPlayer }) => {
  const [host, guest] = [await newPlayer('Fern'), await newPlayer('Moss')];
  await guest.join(await host.host());
  await host.page.getByRole('checkbox', { name: 'Hot Potato' }).check();
  await expect(guest.page.getByRole('checkbox', { name: 'Hot Potato' })).toBeChecked();
  await expect(guest.page.getByText('Touch or hit somebody to pass it on.')).toBeVisible();
  await expect(guest.page.getByRole('checkbox', { name: 'Gold Rush' })).toHaveCount(0);

  await host.button('Start').click();
  for (const { page } of [host, guest])
    await expect(page.getByRole('list', { name: 'House rules' })).toContainText(/Hot Potato.*has it: \d+ s/);
});

test('a script’s own command is completed in the chat box', async ({ newPlayer }) => {
  const host = await newPlayer('Fern');
  await host.host();
  await host.page.getByRole('radio', { name: 'Moth Siege' }).check();
  await host.button('Start').click();
  await host.playing();
  await host.box('Chat').fill('/rec');
  await host.page.getByRole('option', { name: '/record' }).click();
  await expect(host.box('Chat')).toHaveValue('/record ');
});
