// What one engine draws differently from the others, judged by whether a change of style changes the picture.

import { By, type WebDriver } from 'selenium-webdriver';
import { expect, test } from './fixtures.ts';

/** A screenshot can be of the frame before a change, so this takes them until two are the same. */
async function settledPicture(driver: WebDriver): Promise<string> {
  for (let last = ''; ; ) {
    await driver.executeScript(async () => {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    });
    const picture = await driver.takeScreenshot();
    if (picture === last) return picture;
    last = picture;
  }
}

async function restylingShows(driver: WebDriver, selector: string, style: object): Promise<boolean> {
  const before = await settledPicture(driver);
  await driver.executeScript(
    (selector: string, style: object) => {
      Object.assign((document.querySelector(selector) as HTMLElement).style, style);
    },
    selector,
    style,
  );
  return (await settledPicture(driver)) !== before;
}

test('Arabic keeps the dots above and below its line, and a drop-down has the colour of the page', async ({
  newPlayer,
}) => {
  const ada = await newPlayer('Ada');
  const { driver } = ada;
  await ada.goto('editor?lang=ar&renderer=canvas');
  await expect.poll(() => driver.findElements(By.css('select.input'))).toHaveLength(1);
  // The page's styles stay, with nothing that could still be changing.
  await driver.executeScript(async () => {
    document.body.innerHTML = `<h1 class="clipped">أمية علي</h1> <p class="who"><bdi>أمية علي</bdi></p>
      <p><span class="name">أمية علي</span></p> <select class="input"></select>`;
    // Apart, so that nothing covers the dots or is painted again along with them.
    Object.assign(document.body.style, {
      display: 'grid',
      alignContent: 'start',
      gap: '2em',
      padding: '2em',
    });
    await document.fonts.load('1em "Fredoka Variable"');
    await document.fonts.ready;
  });

  for (const clipped of ['.clipped', '.who bdi', '.name'])
    expect
      .soft(await restylingShows(driver, clipped, { overflow: 'visible' }), `${clipped} is cut`)
      .toBe(false);
  expect(await restylingShows(driver, '.name', { overflow: 'hidden' }), 'a cut would show').toBe(true);
  expect(await restylingShows(driver, 'select', { backgroundColor: 'red' }), 'its colour shows').toBe(true);
});
