// The lanterns: how each bobs, leans, pulls faces and shows what has happened to it.

import { BASE_LIGHT, CELL, DIM_LIGHT, FULL_LOAD_LIGHT, WALK_SPEED } from '../../../shared/motion/motion.ts';
import { Charm, Flags, MAX_FLAME, Phase, RoleState } from '../../../shared/protocol/protocol.ts';
import { CHARMS } from '../play/charms.gen.ts';
import { isWisp } from '../play/game.ts';
import { byId } from '../play/interpolation.ts';
import type { Scene, SceneLantern } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import { paintGhost, paintShutters } from './art/cover.ts';
import { FOOT, type Mood, paintBody, paintFace, paintFlash, paintIce, paintPendant } from './art/lantern.ts';
import { BEAM_EDGE, beam, bubble, disc, dot, FLAME, glow, hoop, pool, streak, twinkle } from './art/marks.ts';
import { boxed, TURN, variants } from './art/stamp.ts';
import { placed } from './art/strokes.ts';
import { paintSign } from './art/treasures.ts';
import { easing } from './camera.ts';
import { tintOf } from './emblems.ts';
import { charmColour, colourOf, GOLD, markingOf, mix, pendantOf } from './palette.ts';
import type { Particles } from './particles.ts';
import type { Stage } from './stage.ts';

/** The height of a full lantern's box, in cells, and the share of that size which an empty one has. */
const SIDE = 1.95;
const EMPTY = 0.72;
const FLINCH_SECONDS = 0.45;
/** On a shared screen that shows more cells across than this, lanterns are drawn larger than life. */
const WIDEST_VIEW = 40;
const MOST_ENLARGED = 1.5;

/** Shutters close in this many pictures. */
const SHUTTER_PICTURES = 3;

const body = variants((colour: string, look: number, slot: number) =>
  boxed(SIDE, (brush) => paintBody(brush, colour, look, markingOf({ slot })), 0.72),
);
const shutters = variants((colour: string, look: number, picture: number) =>
  boxed(SIDE, (brush) => paintShutters(brush, colour, look, picture / SHUTTER_PICTURES), 0.72),
);
const ghost = variants((colour: string, look: number) =>
  boxed(SIDE, (brush) => paintGhost(brush, colour, look), 0.76),
);
const flash = variants((look: number) => boxed(SIDE, (brush) => paintFlash(brush, look), 0.72));
const face = variants((mood: Mood) =>
  boxed(SIDE * 0.4, (brush) => placed(brush, 0, 0, 2.5, () => paintFace(brush, mood))),
);
const pendant = variants((colour: string, shape: string) =>
  boxed(SIDE * 0.5, (brush) => placed(brush, 0, 0, 2, () => paintPendant(brush, colour, shape)), 0.5),
);
const ICE = boxed(SIDE * 0.8, (brush) => placed(brush, 0, 0, 1.25, paintIce));
const sign = variants((charm: Charm) => boxed(0.3, (brush) => paintSign(brush, charm)));
const lamplight = variants((colour: string) => mix(colour, '#ffe2b0', 0.12));

/** What is left where a lantern was last seen. */
const SMOKE = {
  stamp: pool('#6d66a0'),
  life: 0.7,
  size: 0.9,
  end: 1.4,
  fling: 0.4,
  rise: 0.4,
  alpha: 0.4,
  solid: true,
};

const WORN = [...CHARMS].filter(([, { worn }]) => worn);

/** A lantern's animation state, kept between frames. Its position is in cells. */
export interface LanternAnimation extends Point {
  colour: string;
  /** From EMPTY to 1; it starts from nothing when the lantern appears. */
  size: number;
  load: number;
  /** Its smoothed velocity, as a share of walking. */
  leanX: number;
  leanY: number;
  mood: Mood;
  moodUntil: number;
  hitAt: number;
  /** A swelling that dies away, from 0 to 1. */
  pop: number;
  /** From 0 to 1: how far its shutters are closed, and how far it has faded into hiding. */
  shut: number;
  faded: number;
}

export class Lanterns {
  readonly animations = new Map<number, LanternAnimation>();
  readonly #particles: Particles;
  #unseen: Scene['unseen'] = [];

  constructor(particles: Particles) {
    this.#particles = particles;
  }

  /** Updates the animation states from the scene. Call it first in a frame, as effects start from their positions. */
  update(stage: Stage, scene: Scene): void {
    for (const [id, animation] of this.animations) {
      if (byId(scene.lanterns, id)) continue;
      this.animations.delete(id);
      if (byId(scene.unseen, id)) this.#particles.burst(stage, animation, 5, SMOKE);
    }
    // Those who are there from the first frame, or come out of hiding, do not grow into view.
    const usual = this.animations.size === 0 ? 1 : easing(stage.dt, 0.09);
    const enlarged = stage.afar ? Math.min(Math.max(stage.camera.width / WIDEST_VIEW, 1), MOST_ENLARGED) : 1;
    for (const lantern of scene.lanterns) {
      const quick = byId(this.#unseen, lantern.id) ? 1 : usual;
      const animation = this.animations.get(lantern.id) ?? this.#make(lantern.id);
      animation.x = lantern.x / CELL;
      animation.y = lantern.y / CELL;
      animation.colour = tintOf(lantern.role) ?? colourOf(lantern.member);
      animation.load += (Math.min(lantern.carried / scene.arena.fullLoad, 1) - animation.load) * quick;
      const size = lantern.flags & Flags.Snuffed ? 0 : (EMPTY + (1 - EMPTY) * animation.load) * enlarged;
      animation.size += (size - animation.size) * quick;
      animation.leanX += (Math.tanh(lantern.vx / WALK_SPEED) - animation.leanX) * quick;
      animation.leanY += (Math.tanh(lantern.vy / WALK_SPEED) - animation.leanY) * quick;
      animation.pop -= animation.pop * quick;
      animation.shut += ((lantern.flags & Flags.Dimmed ? 1 : 0) - animation.shut) * quick;
      animation.faded += ((lantern.flags & Flags.Hidden ? 1 : 0) - animation.faded) * quick;
    }
    this.#unseen = scene.unseen;
  }

  #make(id: number): LanternAnimation {
    const animation: LanternAnimation = {
      x: 0,
      y: 0,
      colour: '',
      size: 0,
      load: 0,
      leanX: 0,
      leanY: 0,
      mood: 'calm',
      moodUntil: 0,
      hitAt: -1,
      pop: 0,
      shut: 0,
      faded: 0,
    };
    this.animations.set(id, animation);
    return animation;
  }

  react(stage: Stage, id: number, mood: Mood, seconds = FLINCH_SECONDS): void {
    const animation = this.animations.get(id);
    if (!animation) return;
    animation.mood = mood;
    animation.moodUntil = stage.time + seconds;
    animation.pop = 1;
    if (mood === 'hurt') animation.hitAt = stage.time;
  }

  /** `reach` is the share of its usual distance that light carries. */
  draw(stage: Stage, scene: Scene, reach: number): void {
    // The player's own is in front of all others.
    const depth = (lantern: SceneLantern) => (lantern === scene.own ? Number.MAX_SAFE_INTEGER : lantern.y);
    for (const lantern of [...scene.lanterns].sort((a, b) => depth(a) - depth(b))) {
      const animation = this.animations.get(lantern.id);
      if (!animation) continue;
      if (lantern.flags & Flags.Snuffed && !isWisp(lantern))
        drawEmber(stage, animation, lantern.id === scene.own?.id);
      if (animation.size < 0.05) continue;
      const { x, y, colour, load, size } = animation;
      const own = lantern.id === scene.own?.id;
      castLight(stage, scene, lantern, animation, reach);
      if (!stage.camera.sees(x, y, 2)) continue;
      stage.floor.put(disc('#0c0a1c'), x, y + 0.72 * size, 0.8 * size, 0.36, 0, 0.26 * size);
      if (own) stage.floor.put(hoop('#ffffff'), x, y + 0.72 * size, 1.35 * size, 0.8);
      const brightness = 1 - Math.max(animation.shut * 0.8, animation.faded * 0.7);
      stage.glows.put(
        glow(colour),
        x,
        y,
        (2.3 + load * 0.6) * size + animation.pop * 0.3,
        (0.58 + load * 0.2) * brightness,
      );
      this.#drawBody(stage, lantern, animation, moodOf(stage, scene, lantern, animation));
      this.#drawStatuses(stage, lantern, animation);
    }
  }

  #drawBody(stage: Stage, lantern: SceneLantern, animation: LanternAnimation, mood: Mood): void {
    const { things, time } = stage;
    const { x, colour, leanX, leanY } = animation;
    const { look, slot } = lantern.member;
    const sting = stage.calm ? 0 : Math.max(0, 1 - (time - animation.hitAt) / FLINCH_SECONDS);
    const y = animation.y - 0.06 + Math.sin(time * 3 + lantern.id * 2) * 0.04;
    // A turned stamp costs more, and from afar a slight sway does not show.
    const sway = stage.afar ? 0 : leanX * 0.3 + Math.sin(time * 1.7 + lantern.id) * 0.04;
    const tilt = sway + Math.sin(sting * 16) * sting * 0.45;
    const [wide, tall] = [
      animation.size * (1 + animation.pop * 0.16),
      animation.size * (1 - animation.pop * 0.07),
    ];
    const presence =
      lantern.flags & Flags.Immune
        ? 0.75 + stage.throb(2.5) * 0.15
        : lantern.member.connected || lantern.member.bot
          ? 1
          : 0.7;
    const alpha = presence * (1 - animation.faded * 0.45);
    const drop = (FOOT * SIDE * tall) / 2;
    const swing = stage.afar ? 0 : leanX * 0.75 + Math.sin(time * 4 + lantern.id) * 0.16;
    things.put(
      pendant(colour, pendantOf(lantern.member)),
      x - Math.sin(tilt) * drop,
      y + Math.cos(tilt) * drop,
      wide,
      alpha,
      swing,
    );
    things.put(body(colour, look, slot), x, y, wide, alpha, tilt, tall);
    things.put(flash(look), x, y, wide, sting * 2.5 - 1.3, tilt, tall);
    things.put(
      face(mood),
      x + leanX * 0.13 * wide,
      y + (leanY * 0.09 + 0.02) * tall,
      wide,
      alpha,
      tilt,
      tall,
    );
    const picture = Math.round(animation.shut * SHUTTER_PICTURES);
    if (picture > 0) things.put(shutters(colour, look, picture), x, y, wide, 1, tilt, tall);
    things.put(ghost(colour, look), x, y, wide, animation.faded, tilt, tall);
  }

  #drawStatuses(
    stage: Stage,
    { flags, vx, vy, id, role }: SceneLantern,
    { x, y, size, colour }: LanternAnimation,
  ): void {
    const shed = (perSecond: number, speck: Parameters<Particles['add']>[3]) => {
      if (stage.often(perSecond))
        this.#particles.add(
          stage,
          x + (Math.random() - 0.5) * size,
          y + (Math.random() - 0.6) * size * 0.7,
          speck,
        );
    };
    const greed = greedOf(flags);
    for (let step = 1; step <= greed; step++) {
      stage.floor.put(hoop(GOLD), x, y + 0.3 * size, (1.3 + step * 0.4) * size);
    }
    if (greed > 0) shed(5 * greed, { stamp: dot(GOLD), life: 0.8, size: 0.12, rise: 1.1 });
    if (flags & Flags.Dashing) {
      const angle = Math.atan2(vy, vx);
      stage.glows.put(streak(colour), x - Math.cos(angle), y - Math.sin(angle), 2.2, 0.8, angle, size * 1.1);
      shed(60, { stamp: twinkle(colour), life: 0.5, size: 0.34, fling: 0.3 });
    }
    if (flags & Flags.Burning) {
      stage.shine.put(glow('#ff5a1e'), x, y - 0.2, 1.7 * size, 0.45);
      shed(26, { stamp: FLAME, life: 0.55, size: 0.42, rise: 1.4, solid: true });
    }
    if (flags & Flags.Chilled || role?.state === RoleState.Frozen) {
      stage.things.put(ICE, x, y - 0.04, size);
      shed(8, { stamp: sign(Charm.Frost), life: 0.9, size: 1, rise: -0.7, spin: 2, solid: true });
    }
    if (flags & Flags.Mending)
      shed(7, { stamp: sign(Charm.Mend), life: 0.9, size: 0.9, end: 0.4, rise: 1.2, solid: true });
    if (flags & Flags.Shielded) {
      stage.things.put(bubble(charmColour(Charm.Shield)), x, y - 0.04, size * (1.95 + stage.throb(1) * 0.04));
      stage.things.put(dot('#ffffff'), x - 0.48 * size, y - 0.58 * size, 0.26 * size, 0.8, -0.75, 0.1 * size);
    }
    for (const [i, [charm, { flag }]] of WORN.entries()) {
      if (!(flags & flag)) continue;
      const angle = stage.time * 2.4 + (i * TURN) / WORN.length + id;
      const [atX, atY] = [x + Math.cos(angle) * 0.85 * size, y + Math.sin(angle) * 0.6 * size];
      stage.glows.put(glow(charmColour(charm)), atX, atY, 0.7, 0.5);
      stage.things.put(sign(charm), atX, atY);
    }
  }
}

/** A lantern's step of greed: 0, 1 or 2. */
export function greedOf(flags: number): number {
  return flags & Flags.HugeLoad ? 2 : flags & Flags.BigLoad ? 1 : 0;
}

/** Where lanterns can hide, a light ends where it stops finding them. */
function castLight(
  stage: Stage,
  { arena, own }: Scene,
  { id }: SceneLantern,
  { x, y, colour, load, size, shut }: LanternAnimation,
  reach: number,
): void {
  const isOwn = id === own?.id;
  const scale = reach * Math.min(size / EMPTY, 1);
  const strength = (isOwn ? 0.88 : 0.76) + load * 0.16 + stage.throb(1.3, id) * 0.025;
  if (!arena.light && !arena.grid.terrain?.length) {
    const radius = 3.9 + load * 2.4 + (isOwn ? 1.6 : 0);
    stage.light.cast(arena.grid, lamplight(colour), x, y, radius * scale, strength);
    return;
  }
  const open = BASE_LIGHT + FULL_LOAD_LIGHT * load;
  const radius = (open + (DIM_LIGHT - open) * shut) / CELL / BEAM_EDGE;
  const dimmed = strength * (1 - shut * 0.45);
  // Across so many cells the light map is too coarse for shadows.
  if (stage.afar && arena.grid.width > WIDEST_VIEW)
    stage.light.put(beam(lamplight(colour)), x, y, radius * scale, dimmed);
  else stage.light.cast(arena.grid, lamplight(colour), x, y, radius * scale, dimmed, beam);
}

/** The marker of a snuffed lantern, which shows its player where they will respawn. */
function drawEmber(stage: Stage, { x, y, colour }: LanternAnimation, own: boolean): void {
  if (own) stage.light.shine(colour, x, y, 3.5, 0.35);
  stage.glows.put(glow(colour), x, y, 0.8, 0.5 + stage.throb(1) * 0.15);
  stage.things.put(dot(colour), x, y, 0.14);
}

function moodOf(
  { time }: Stage,
  scene: Scene,
  { id, flags, flame }: SceneLantern,
  animation: LanternAnimation,
): Mood {
  if (time < animation.moodUntil) return animation.mood;
  if (flags & Flags.Banking) return 'happy';
  if (scene.phase === Phase.Paused || (time + id * 1.37) % (3 + (id % 5) * 0.4) < 0.13) return 'blink';
  return flame < MAX_FLAME * 0.35 || flags & Flags.Burning ? 'worried' : 'calm';
}
