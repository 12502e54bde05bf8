// Makes the pictures that are committed: the README's screenshot and the link preview, from a real round
// against bots, and the app icons, from the favicon. Run it with `make screenshot`.

import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { CELL, STEPS_PER_SECOND } from '../../shared/motion/motion.ts';
import { Flags, Phase } from '../../shared/protocol/protocol.ts';
import { test } from '../e2e/fixtures.ts';
import { distance, Pilot } from '../e2e/rig/pilot.ts';

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const ROOM = { roundSeconds: 150, bots: 8, botSkill: 'easy', moths: 'wild', weather: 'off' };
/** Before this there are no moths, and after that the last stretch tints the picture. */
const [FROM_STEP, UNTIL_LEFT] = [52 * STEPS_PER_SECOND, 31 * STEPS_PER_SECOND];
/** Some messengers drop a preview of over 600 KB, which a larger one would be. */
const PREVIEW = { width: 960, height: 504 };

test('the screenshot and the link preview', async ({ newPlayer, server }) => {
  const player = await newPlayer('Marigold');
  const { page } = player;
  const pilot = new Pilot(page);
  await player.open(`r/${await server.createRoom(ROOM)}`);
  await player.button('Join').click();
  await player.button('Menu').click();
  await player.button(/^Settings/).click();
  await page.getByRole('radio', { name: 'High' }).check();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await page.evaluate(() => document.styleSheets[0]?.insertRule('.hint { display: none }'));
  await player.button('Start').click();
  await player.playing();

  let best = { liveliness: 0, screen: Buffer.alloc(0) as Buffer, arena: '' };
  await pilot.walk(
    () => ((pilot.lantern()?.carried ?? 0) < 25 ? pilot.nearestSpark() : pilot.garden?.beacons[0]),
    async () => {
      const liveliness = livelinessAround(pilot);
      if (liveliness > best.liveliness) {
        const arena = await page.evaluate(freeze);
        // A slow machine takes the picture late, and the moment may have passed.
        const still = Math.min(liveliness, livelinessAround(pilot));
        if (still > best.liveliness) best = { liveliness: still, arena, screen: await page.screenshot() };
        await page.evaluate(() => dispatchEvent(new Event('thaw')));
      }
      const { phase, left = 0 } = pilot.frame ?? {};
      return phase === Phase.Results || (phase === Phase.Play && left < UNTIL_LEFT);
    },
  );
  if (!best.arena) throw new Error('Nothing happened near the player in a whole round. Run it again.');
  writeFileSync(inProject('docs/screenshot.png'), best.screen);

  await page.setViewportSize(PREVIEW);
  await player.open();
  await page.evaluate(dressAsPreview, best.arena);
  await page.screenshot({ path: inProject('web/public/preview.png'), animations: 'disabled' });
});

test('the app icons', async ({ newPlayer }) => {
  const { page } = await newPlayer('Marigold');
  for (const size of [180, 192, 512]) await drawIcon(page, size);
});

/** How much there is to see, counting each kind of thing only up to a few, for variety. */
function livelinessAround(pilot: Pilot): number {
  const { frame, garden } = pilot;
  const own = pilot.lantern();
  if (!frame || !garden || !own || own.flags & (Flags.Snuffed | Flags.StandIn) || frame.elapsed < FROM_STEP)
    return 0;
  // The screen is wide, and the HUD has its top and bottom.
  const reach = ({ x, y }: { x: number; y: number }) => Math.hypot(x - own.x, (y - own.y) * 2) / CELL;
  const near = (things: { x: number; y: number }[], from: number, to: number, most: number) =>
    Math.min(most, things.filter((it) => reach(it) >= from && reach(it) < to).length);
  const bodies = [...frame.lanterns, ...frame.moths].filter((it) => distance(it, own) < 8 * CELL);
  const hidden = bodies.filter((it) =>
    bodies.some((other) => other !== it && distance(it, other) < 1.2 * CELL),
  );
  const burning = frame.lanterns.filter((it) => bodies.includes(it) && it.flags & Flags.Burning);
  return (
    3 * near(frame.lanterns, 1.2, 7, 4) +
    2 * near(frame.moths, 1, 6, 2) +
    2 * near(frame.throws, 0, 5, 2) +
    2 * near(garden.beacons, 2, 9, 1) +
    near([...pilot.sparks.values()], 0, 9, 24) / 2 +
    Math.min(4, pilot.cellsFromEdge()) -
    2 * (hidden.length + burning.length)
  );
}

/** Holds the game's next animation frame back until a 'thaw' event, and returns the arena as it was last drawn. */
function freeze(): Promise<string> {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => {
    addEventListener('thaw', () => request(callback), { once: true });
    return 0;
  };
  return new Promise((resolve) =>
    // Only within the frame does WebGL still have its picture.
    request(() => {
      window.requestAnimationFrame = request;
      resolve(document.querySelector('canvas')?.toDataURL() ?? '');
    }),
  );
}

/** Leaves the home page's title alone, over the arena. The page's policy forbids style elements, but not this. */
async function dressAsPreview(arena: string): Promise<void> {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    #stage, .home > :not(.home-title), .home::before { display: none }
    .home {
      grid-template-columns: auto;
      place-content: end start;
      padding: 1.2rem 2rem;
      background: linear-gradient(20deg, #0b1024 20%, transparent 55%), url(${arena}) 55% 55% / 130%;
    }
    .home-title h1 { font-size: 4.6rem }
    .home-title .portrait { --size: 6rem }
    .home-title p { width: 26rem }`);
  document.adoptedStyleSheets = [sheet];
  await Promise.all([document.fonts.ready, Object.assign(new Image(), { src: arena }).decode()]);
}

/** Square and opaque, with the margin that a system needs to cut its own shape. */
async function drawIcon(page: Page, size: number): Promise<void> {
  await page.goto('about/privacy');
  const url = await page.evaluate(async (side) => {
    const icon = Object.assign(new Image(), { src: '/favicon.svg' });
    await icon.decode();
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    const brush = canvas.getContext('2d') as CanvasRenderingContext2D;
    brush.fillStyle = '#0b1024';
    brush.fillRect(0, 0, side, side);
    brush.drawImage(icon, side * 0.1, side * 0.1, side * 0.8, side * 0.8);
    return canvas.toDataURL();
  }, size);
  writeFileSync(inProject(`web/public/icon-${size}.png`), Buffer.from(url.split(',')[1] ?? '', 'base64'));
}
