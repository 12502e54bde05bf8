// A teacher's lesson: the preset, names, somebody who finds no seat, and the key that pauses all.

import { expect, test } from './fixtures.ts';

test('a teacher approves a name, adds a seat and pauses, and no pupil gets a cookie', async ({
  newPlayer,
}) => {
  const [teacher, ada, ben] = [await newPlayer('Teacher'), await newPlayer('Ada'), await newPlayer('<i>Ben')];
  const code = await teacher.host();
  await teacher.page.getByText('Classroom', { exact: true }).click();
  await expect(teacher.page.getByText('1/32')).toBeVisible();
  await teacher.say('/set seats 2');
  await expect(teacher.page.getByText('1/2', { exact: true })).toBeVisible();
  await ada.join(code);
  await ben.knock(code);
  await expect(ben.heading('No seat is free')).toBeVisible();

  await teacher.page.reload();
  await expect(teacher.button('1 person turned away')).toBeVisible();
  await expect(teacher.page.getByText(/Ada|Ben/)).toHaveCount(0);
  await teacher.button('1 person turned away').click();
  await expect(teacher.page.getByRole('dialog')).toContainText('<i>Ben');
  await teacher.page.getByRole('dialog').getByRole('button', { name: 'Add 1 seat' }).click();
  await expect(ben.button('Menu')).toBeVisible();
  await teacher.button('Close').click();

  await teacher.button('2 names to approve').click();
  await teacher.button('Approve the name Ada').click();
  await teacher.button('Close').click();
  await expect(ben.button(/^Ada/)).toBeVisible();
  await teacher.button(/^Ada/).click();
  await teacher.box('Rename').fill('Ada L');
  await teacher.box('Rename').press('Enter');
  await expect(ben.button(/^Ada L/)).toBeVisible();
  await expect(ada.page.getByText('Ben')).toHaveCount(0);

  await teacher.button('Start').click();
  await teacher.playing();
  await teacher.page.keyboard.press('p');
  await expect(ada.page.getByText('The clock is stopped')).toBeVisible();
  // The button resumes only once the teacher's own page has heard of the pause.
  await expect(teacher.button('Pause')).toHaveAttribute('aria-pressed', 'true');
  await teacher.button('Pause').click();
  await teacher.playing();
  await teacher.say('/end');
  await expect(teacher.button('Start rematch')).toBeVisible();
  for (const { page } of [ada, ben]) expect(await page.context().cookies()).toEqual([]);

  await teacher.say('/set profiles on');
  await expect.poll(async () => (await ada.page.context().cookies()).length).toBe(1);
});
