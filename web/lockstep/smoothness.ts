// Counts what a bad link does to a player who runs in circles, and watches another do the same.

import { WALK_SPEED } from '../../shared/motion/motion.ts';
import { byId } from '../src/play/interpolation.ts';
import { distance, STEP_MS } from '../src/play/steps.ts';
import type { Quality } from './lane.ts';
import { party } from './party.ts';
import { circle } from './strategies.ts';
import { seeded } from './time.ts';

/** Frames that are further apart than this have paused. */
const PAUSE_MS = 150;

export interface Trouble {
  quality: Quality;
  tickRate?: number;
  /** The link stalls for this many milliseconds, about every two seconds. */
  stall?: number;
}

export async function measureSmoothness(
  { quality, tickRate, stall = 0 }: Trouble,
  seed: number,
  seconds: number,
) {
  const { time, join, start } = await party({ seed, tickRate, settings: { layout: 'clearing' } });
  const [runner, tab] = [await join(), await join({ quality })];
  await start();
  runner.strategy = tab.strategy = circle(runner.scene.garden.beacons[0], 1400);
  await time.pass(8000);

  const counts = { pauses: 0, starved: 0, frozenMs: 0, jerks: 0, corrections: 0, lateFrames: 0, messages: 0 };
  let newest = { at: time.now, frame: tab.got('Frame').at(-1) };
  tab.network.onUp = () => counts.messages++;
  tab.network.onDown = (messages) => {
    const [frame, own] = ['Frame', 'Own'].map((type) => messages.find((message) => message.type === type));
    if (!frame) return;
    if (time.now - newest.at > PAUSE_MS) counts.pauses++;
    if (own.applied < frame.step) counts.lateFrames++;
    newest = { at: time.now, frame };
  };
  let last = byId(tab.scene.lanterns, runner.id);
  tab.onScene = ({ lanterns, elapsed }) => {
    const seen = byId(lanterns, runner.id);
    const hop = distance(last, seen) / WALK_SPEED;
    last = seen;
    // A picture is starved if the playhead has no later frame to move towards.
    if (elapsed >= newest.frame.elapsed) counts.starved++;
    if (hop < 0.1) counts.frozenMs += STEP_MS;
    if (hop > 2) counts.jerks++;
  };
  const before = tab.corrections;
  // The stalls have a generator of their own, so that a change in the netcode does not move them.
  const random = seeded(seed);
  for (const end = time.now + seconds * 1000; time.now < end; ) {
    tab.network.stall(stall);
    await time.pass(Math.min(1000 + 2000 * random(), end - time.now));
  }
  return { ...counts, corrections: tab.corrections - before };
}
