import { expect, test } from './fixtures.ts';
import { audit, NARROW } from './rig/audit.ts';
import type { Player } from './rig/player.ts';
import { checkIn, makeTournament, showLarge } from './rig/tournament.ts';

test.use({ frameRate: 8, viewport: { width: 1280, height: 720 } });

function picture({ page }: Player, name: string, fullPage = false) {
  return page.screenshot({ path: test.info().outputPath(`${name}.jpg`), fullPage });
}

test('an organiser at a desk runs a tournament, and a player on a phone is taken through it', async ({
  newPlayer,
}) => {
  test.setTimeout(240_000);
  const olga = await newPlayer('Olga');
  const ada = await newPlayer('Ada', NARROW);
  const confirm = async (who: Player, label: string) => {
    await who.button(label).first().click();
    await who.page.getByRole('dialog').getByRole('button', { name: label }).click();
  };
  const slide = (name: string, value: string) => olga.page.getByRole('slider', { name }).fill(value);

  await olga.open();
  await olga.page.getByRole('link', { name: 'Hold a tournament' }).click();
  await olga.box('Title').fill('Club night');
  await slide('Heat size', '2');
  await slide('Length', '30');
  await slide('Wait for latecomers', '10');
  await slide('Break between stages', '15');
  await picture(olga, 'making');
  await olga.button('Open the check-in').click();
  await expect(olga.page.getByRole('img', { name: 'QR code' })).toBeVisible();
  const code = olga.page.url().split('/t/')[1] as string;

  // Only Ada ever comes. Ben is the first of five, and so has a bye into the final.
  await checkIn(olga.page, code, 'Ben');
  await ada.open(`t/${code}`);
  await ada.box('Name').fill('Ada');
  await audit(ada, 'the check-in');
  await ada.button('Check in').dblclick();
  await expect(ada.page.getByRole('heading', { name: 'You are checked in as Ada' })).toBeVisible();
  await checkIn(olga.page, code, 'Cy', 'Di', 'Eve', 'Fay');
  await olga.button('People').click();
  await olga.page.getByRole('listitem').filter({ hasText: 'Eve' }).getByRole('button').click();
  await olga.page
    .getByRole('dialog', { name: 'Remove this player?' })
    .getByRole('button', { name: 'Remove' })
    .click();
  await expect(ada.page.getByRole('heading', { name: 'Checked in: 5' })).toBeVisible();
  await olga.button('Close').click();
  await olga.box('Announce to all').fill('We begin at eight');
  await olga.button('Send').click();
  await expect(ada.page.getByText('We begin at eight')).toBeVisible();
  await Promise.all([picture(olga, 'check-in-desk'), picture(ada, 'check-in-phone')]);

  await confirm(olga, 'Start the tournament');
  await expect(ada.page.getByText('Your heat begins when its players are here.')).toBeVisible();
  await expect(ada.clock).toBeVisible({ timeout: 30_000 });
  await ada.page.reload();
  await expect(ada.clock).toBeVisible();
  await picture(olga, 'stage-desk');

  await olga.page.getByRole('article', { name: 'Heat 2' }).getByRole('button', { name: 'Watch' }).click();
  await expect(olga.page.getByText('The whole arena')).toBeVisible();
  await expect(olga.page.locator('#stage.lit')).toBeAttached();
  await Promise.all([picture(olga, 'audience-desk'), picture(ada, 'heat-phone')]);
  await olga.button('Bracket').click();

  await expect(ada.page.getByText('The bracket returns in a moment.')).toBeVisible({ timeout: 60_000 });
  await olga.button('Pause').click();
  await picture(ada, 'results-phone');
  await expect(ada.page.getByRole('heading', { name: 'You go on!' })).toBeVisible({ timeout: 20_000 });
  await expect(ada.page.getByRole('link', { name: 'Watch replay' })).toBeVisible();
  await audit(ada, 'the bracket');
  await olga.button('Resume').click();
  await expect(ada.page.getByRole('timer')).toContainText('Next stage in');
  await picture(ada, 'break-phone');

  await expect(ada.clock).toBeVisible({ timeout: 60_000 });
  await expect(ada.page.getByRole('heading', { name: 'You are the champion!' })).toBeVisible({
    timeout: 70_000,
  });
  await expect(olga.page.getByRole('heading', { name: 'Ada is the champion!' })).toBeVisible();
  await expect(ada.page.getByRole('link', { name: 'Spreadsheet (CSV)' })).toBeVisible();
  await audit(ada, 'the ceremony');
  await Promise.all([picture(olga, 'ceremony-desk'), picture(ada, 'ceremony-phone')]);
});

test('the organiser’s link gives a phone the controls, and a bracket of 256 fits on it', async ({
  newPlayer,
}) => {
  const olga = await newPlayer('Olga', NARROW);
  await olga.open('t');
  await expect(olga.button('Open the check-in')).toBeVisible();
  await audit(olga, 'making a tournament');

  const { code, key } = await makeTournament(olga.page, { title: 'Club night' });
  await showLarge(olga.page, code, ['Bramble Fox', 'W'.repeat(16), 'Zoë', 'さくら', 'Marigold Newt'], false);
  await olga.open(`t/${code}#${key}`);
  await expect(olga.button('Run again')).toHaveCount(4);
  expect(olga.page.url()).not.toContain(key);
  await olga.page.getByRole('heading', { name: 'Stage 1' }).click();
  await expect(olga.page.getByRole('article')).toHaveCount(12);
  await audit(olga, 'a large bracket');
  await picture(olga, 'large-phone');
  await olga.page.setViewportSize({ width: 1280, height: 720 });
  await picture(olga, 'large-desk', true);
});
