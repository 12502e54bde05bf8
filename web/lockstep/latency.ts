// Times an action from the player's finger to a screen, and says where the time went.

import { Buttons } from '../../shared/motion/motion.ts';
import { EventKind } from '../../shared/protocol/protocol.ts';
import { byId } from '../src/play/interpolation.ts';
import type { Scene } from '../src/play/scene.ts';
import { distance, STEP_MS } from '../src/play/steps.ts';
import type { Quality } from './lane.ts';
import { party } from './party.ts';
import { bearing, standAt } from './strategies.ts';
import type { Tab } from './tab.ts';
import type { Time } from './time.ts';

export interface Setup {
  tickRate: number;
  /** How each of the two joins: the link, the frame rate, and what its hello says. */
  actor: { quality: Quality; fps?: number; atScreen?: boolean };
  watcher: { quality: Quality; fps?: number; watch?: boolean; screen?: boolean };
}

/** Milliseconds. The others add up to the total. */
export interface Latency {
  total: number;
  /** From the press until its message leaves, which includes the wait for an animation frame. */
  batching: number;
  /** The way up and the way down. */
  link: number;
  /** From the message's arrival until the time of the input's step. */
  lead: number;
  /** From then until the tick that applies it. */
  tick: number;
  /** From that tick until the one in which a throw hits. */
  flight: number;
  /** From the frame's arrival until the picture. */
  playhead: number;
}

/** A lantern has visibly moved once it is this far from where it stood: about a pixel. */
const VISIBLE = 20;
/** How far from its target a throw starts. */
const RANGE = 1200;

/** Times `count` key presses to the watcher's screen, and as many throws at a seated watcher to the thrower's own. */
export async function measureLatency({ tickRate, ...joins }: Setup, seed: number, count: number) {
  const settings = { layout: 'clearing', knockback: '0', damage: '0' };
  const { time, random, join, start } = await party({ seed, tickRate, settings });
  const [actor, watcher] = [await join(joins.actor), await join(joins.watcher)];
  await start();
  const centre = actor.scene.garden.beacons[0];
  actor.strategy = standAt(centre);
  watcher.strategy = standAt({ x: centre.x, y: centre.y + RANGE });
  await time.pass(8000);
  watcher.strategy = () => ({});

  /** Lets go of the controls for long enough to stand still, and for a time that favours no part of a tick. */
  async function rest(ms: number) {
    actor.strategy = () => ({});
    await time.pass(ms + 100 * random());
  }
  const presses: Latency[] = [];
  const throws: Latency[] = [];
  for (let i = 0; i < count; i++) {
    await rest(900);
    const stood = byId(watcher.scene.lanterns, actor.id);
    const moved = ({ lanterns }, by: number) => distance(byId(lanterns, actor.id), stood) > by;
    actor.strategy = () => ({ heading: i * Math.PI });
    const shows = { frame: (frame) => moved(frame, 0), scene: (scene) => moved(scene, VISIBLE) };
    presses.push(await follow(time, actor, watcher, Buttons.Move, shows));
  }
  for (let i = 0; i < count && watcher.scene.own; i++) {
    await rest(1200);
    const isHit = (event) => event?.kind === EventKind.Hit || event?.kind === EventKind.Pushed;
    actor.strategy = ({ own }) => ({ throw: true, aim: bearing(own, watcher.scene.own) });
    const shows = {
      frame: ({ events }) => events.some(isHit),
      scene: ({ events }) => events.some(({ event }) => isHit(event)),
    };
    throws.push(await follow(time, actor, actor, Buttons.Throw, shows));
  }
  return { presses, throws };
}

/** Follows a button that goes down now, until the watcher's picture shows its effect. */
async function follow(
  time: Time,
  actor: Tab,
  watcher: Tab,
  button: number,
  shows: { frame(frame): boolean; scene(scene: Scene): boolean },
): Promise<Latency> {
  const pressedAt = time.now;
  let input: { step: number; leftAt: number; cameAt: number };
  let shownAt: number;
  const frames = [];
  actor.network.onUp = ({ first, inputs = [] }, leftAt) => {
    const index = inputs.findIndex(({ buttons }) => buttons & button);
    if (index >= 0) input ??= { step: first + index, leftAt, cameAt: time.now };
  };
  watcher.network.onDown = (messages, leftAt) => {
    const frame = messages.find(({ type }) => type === 'Frame');
    if (frame) frames.push({ frame, leftAt, cameAt: time.now });
  };
  watcher.onScene = (scene) => {
    if (shows.scene(scene)) shownAt ??= time.now;
  };
  await time.until(() => shownAt);
  watcher.onScene = watcher.network.onDown = () => {};

  const applied = frames.find(({ frame, leftAt }) => frame.step >= input.step && leftAt >= input.cameAt);
  const effect = frames.find(({ frame }) => shows.frame(frame));
  const dueAt = Math.max(applied.leftAt - (applied.frame.step - input.step) * STEP_MS, input.cameAt);
  return {
    total: shownAt - pressedAt,
    batching: input.leftAt - pressedAt,
    link: input.cameAt - input.leftAt + effect.cameAt - effect.leftAt,
    lead: dueAt - input.cameAt,
    tick: applied.leftAt - dueAt,
    flight: effect.leftAt - applied.leftAt,
    playhead: shownAt - effect.cameAt,
  };
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
