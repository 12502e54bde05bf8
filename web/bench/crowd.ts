// A player in a busy room, who keeps the camera where the most is going on.

import type { Player } from '../e2e/rig/player.ts';
import type { Server } from '../e2e/rig/server.ts';

export const PLAYERS = 20;

const KEY_MS = 300;

/** Hosts a room of twenty. At 'high' the quality cannot step down; 'auto' is what a player gets. */
export async function hostCrowd(
  player: Player,
  server: Server,
  roundSeconds: number,
  quality: 'high' | 'auto' = 'high',
  weather: 'wild' | 'off' = 'wild',
): Promise<void> {
  await player.page.addInitScript(
    (value) => localStorage.setItem('glimwick.quality', JSON.stringify({ version: 1, value })),
    quality,
  );
  await player.join(await server.createRoom({ bots: PLAYERS, roundSeconds, moths: 'wild', weather }));
}

/** Heads for the thickest crowd, throwing, until the round ends or `seconds` have passed. */
export async function chase(player: Player, server: Server, seconds = Infinity): Promise<void> {
  const { keyboard } = player.page;
  const until = performance.now() + seconds * 1000;
  while (performance.now() < until) {
    const { phase, players } = await server.room(player.code);
    const own = players.find(({ bot }) => !bot);
    const bots = players.filter(({ bot }) => bot);
    const company = (one: { x: number; y: number }) =>
      bots.filter(({ x, y }) => Math.hypot(x - one.x, y - one.y) < 6000).length;
    const [goal] = bots.sort((a, b) => company(b) - company(a));
    if (phase !== 'play' || !own || !goal) return;
    const keys = [goal.x > own.x ? 'KeyD' : 'KeyA', goal.y > own.y ? 'KeyS' : 'KeyW', 'KeyF'];
    for (const key of keys) await keyboard.down(key);
    await new Promise((resolve) => setTimeout(resolve, KEY_MS));
    for (const key of keys) await keyboard.up(key);
  }
}
