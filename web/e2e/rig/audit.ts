// What every screen is held to on a narrow phone: axe, no overhang, and names that mean one thing.

import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import type { Player } from './player.ts';

export async function audit({ page }: Player, screen: string): Promise<void> {
  await test.step(screen, async () => {
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect
      .soft(grave.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' ')}`))
      .toEqual([]);

    const overhanging = await page.evaluate(() =>
      [...document.querySelectorAll('html, .panel, .glass, button, input, table, h1')]
        .filter(
          (element) =>
            element.getBoundingClientRect().right > innerWidth + 1 ||
            element.getBoundingClientRect().left < -1,
        )
        .map((element) => element.outerHTML.slice(0, 80)),
    );
    expect.soft(overhanging).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    // The tests ask for reduced motion.
    expect
      .soft(await page.evaluate(() => document.getAnimations().filter((it) => it.animationName).length))
      .toBe(0);

    for (const [role, name] of [
      ['button', 'Play'],
      ['button', 'Join'],
      ['button', 'Start'],
      ['textbox', 'Name'],
      ['textbox', 'Chat'],
    ]) {
      expect.soft(await page.getByRole(role, { name }).count(), `${role} ${name}`).toBeLessThanOrEqual(1);
    }
  });
}

export const NARROW = { viewport: { width: 360, height: 740 }, hasTouch: true };
