// A person who reads the pseudo-locale. Controls are asked for by their English names.

import { expect, type Locator, type Page, test } from '@playwright/test';
import { disguise } from '../../src/i18n/pseudo.ts';
import { PSEUDO, pseudoFaults } from './pseudo.ts';

const SIZES = [
  { width: 1280, height: 720 },
  { width: 390, height: 844 },
];

export class PseudoReader {
  readonly page: Page;
  readonly #touch: boolean;
  readonly #words: string[];

  /** `words` are rightly not translated. The test may add to them as it goes. */
  constructor(page: Page, words: string[], touch: boolean) {
    this.page = page;
    this.#words = words;
    this.#touch = touch;
  }

  async open(path: string): Promise<void> {
    await this.page.goto(`./${path}${PSEUDO}`);
  }

  /** Finds an element in the topmost dialog if one is open, and else in the page. */
  find(role: Parameters<Page['getByRole']>[0], english: string): Locator {
    return this.page
      .locator(':modal, body:not(:has(:modal))')
      .last()
      .getByRole(role, { name: disguise(english), exact: true })
      .first();
  }

  /** Taps or clicks an element, or the button of that name. */
  async press(target: string | Locator): Promise<void> {
    const found = typeof target === 'string' ? this.find('button', target) : target;
    await (this.#touch ? found.tap() : found.click());
  }

  async say(text: string): Promise<void> {
    const box = this.page.getByLabel(disguise('Chat'), { exact: true });
    await box.fill(text);
    await box.press('Enter');
  }

  /** Waits for `sign`, then checks the screen at each size, and leaves pictures of it in the test's folder. */
  async check(screen: string, sign: Locator): Promise<void> {
    await expect(sign.first(), screen).toBeVisible();
    for (const size of SIZES) {
      const name = `${screen}-${size.width}`;
      await this.page.setViewportSize(size);
      await this.page.evaluate(
        () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
      );
      expect.soft(await pseudoFaults(this.page, { words: this.#words }), name).toEqual([]);
      await this.page.screenshot({ path: test.info().outputPath(`${name}.jpg`) });
    }
  }

  /** Presses a button, and checks the dialog that it opens. */
  async checkDialog(button: string, title = button): Promise<void> {
    await this.press(button);
    await this.check(title.toLowerCase().replace(/\W+/g, '-'), this.find('heading', title));
  }
}
