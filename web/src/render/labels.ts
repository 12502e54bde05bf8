// What is written over the arena: names, loads, flame, the crown, emotes and floating numbers.

import { Emblem, Flags, MAX_FLAME } from '../../../shared/protocol/protocol.ts';
import { isolate, t } from '../i18n/index.ts';
import { areFoes, type CoverState, type Scene, type SceneLantern } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import { paintGreed, paintOpenEye, paintShutEye } from './art/cover.ts';
import { paintCrown } from './art/lantern.ts';
import { digit, letteringKey, nameTag, speech, words } from './art/lettering.ts';
import { boxed, type Stamp, variants } from './art/stamp.ts';
import { edged } from './art/strokes.ts';
import { easing } from './camera.ts';
import { inCrowd, isInKnot } from './crowding.ts';
import { greedOf, type LanternAnimation } from './lanterns.ts';
import { drawMeter } from './meter.ts';
import { DANGER, EMOTES, INK, SPARK, shapeOf } from './palette.ts';
import type { Stage } from './stage.ts';
import { medal } from './things.ts';

export const CROWN = boxed(22, paintCrown);
const LARGE_CROWN = boxed(32, paintCrown);
const POINTER = boxed(26, (brush) => edged(brush, '#ffffff', INK, 0.3, 'M-.75-.55L0-.25L.75-.55L0 .7Z'));
const SHUT_EYE = boxed(26, (brush) => paintShutEye(brush, '#c9c0ff'));
const OPEN_EYE = boxed(28, (brush) => paintOpenEye(brush, DANGER));
const chevrons = variants((step: number) => boxed(17, (brush) => paintGreed(brush, step)));

/** The sign over the player's own lantern. */
const EYES: Readonly<Record<CoverState, Stamp | null>> = {
  open: null,
  fading: null,
  hidden: SHUT_EYE,
  found: OPEN_EYE,
  floodlit: OPEN_EYE,
  glimpsed: OPEN_EYE,
  givenAway: OPEN_EYE,
};

/** The space that a usual name needs. */
const TAG_WIDTH = 84;
const BRIEF_WIDTH = 40;
const TAG_HEIGHT = 22;
const LOAD_SIZE = 15;
const DIGIT_WIDTH = 8.6;
const FLOAT_SECONDS = 1.1;
const MAX_FLOATING = 24;
const EMOTE_SECONDS = 2.5;
/** When a cell is smaller than this on the overlay, names would cover the arena. */
const MIN_CELL_FOR_NAMES = 17;
/** With more players than this on a shared screen, plates behind their names would. */
const MOST_PLATES = 12;

interface Place extends Point {
  width: number;
}

interface Label {
  lantern: SceneLantern;
  animation: LanternAnimation;
  at: Point;
  named: boolean;
}

/** A crown that a mode has given must be the only one. */
function hasKing({ garden }: Scene): boolean {
  return garden.roles?.some(({ emblem }) => emblem === Emblem.Crown) ?? false;
}

/** A shared screen's HUD is opaque, and would cover the name of a lantern at the arena's edge. */
function keepInField({ camera: { clear }, screen }: Stage, at: Point, width: number): void {
  at.x = Math.min(
    Math.max(at.x, clear.left * screen.width + width / 2),
    clear.right * screen.width - width / 2,
  );
  at.y = Math.max(at.y, clear.top * screen.height + TAG_HEIGHT);
}

export class Labels {
  /** Those whose label has no name for now. */
  readonly #brief = new WeakSet<LanternAnimation>();
  readonly #tags = new WeakMap<LanternAnimation, { text: string; stamp: Stamp }>();
  readonly #lifts = new WeakMap<LanternAnimation, number>();
  readonly #emotes = new WeakMap<LanternAnimation, { stamp: Stamp; since: number }>();
  #floating: (Point & { stamp: Stamp; since: number })[] = [];

  /** Sends a few words up from a place in the arena. */
  float(stage: Stage, { x, y }: Point, text: string, colour: string, size = 20): void {
    if (!stage.camera.sees(x, y, 1) || this.#floating.length >= MAX_FLOATING) return;
    // Beside the lantern, clear of its name, and below any that have only just set off from there.
    const crowd = this.#floating.filter(
      (other) => stage.time - other.since < 0.4 && Math.hypot(other.x - x - 0.6, other.y - y) < 1.2,
    );
    this.#floating.push({
      x: x + 0.6,
      y: y + crowd.length * 0.45,
      stamp: words(text, size, colour),
      since: stage.time,
    });
  }

  emote(stage: Stage, animation: LanternAnimation, index: number): void {
    const emoji = EMOTES[index];
    if (emoji) this.#emotes.set(animation, { stamp: speech(emoji), since: stage.time });
  }

  /** The player's own label is drawn last, and the leader's before it, so that nothing covers them. */
  draw(stage: Stage, scene: Scene, animations: ReadonlyMap<number, LanternAnimation>): void {
    const roomy = stage.afar || stage.screen.width / stage.camera.width >= MIN_CELL_FOR_NAMES;
    const taken: Place[] = [];
    const prominent: Label[] = [];
    for (const lantern of [...scene.lanterns].sort((a, b) => b.y - a.y)) {
      const animation = animations.get(lantern.id);
      if (!animation || lantern.flags & Flags.Snuffed || !stage.camera.sees(animation.x, animation.y, 1.5))
        continue;
      const isProminent = lantern === scene.own || (lantern.flags & Flags.Leader) !== 0;
      // On a shared screen everybody is looking for their own name.
      const sought = stage.afar && !lantern.member.bot;
      const brief =
        !isProminent && !sought && isInKnot(animation, animations.values(), this.#brief.has(animation));
      if (brief) this.#brief.add(animation);
      else this.#brief.delete(animation);
      const at = stage.toOverlay(animation.x, animation.y - animation.size * 0.95 - 0.06);
      const measured = stage.afar ? this.#tags.get(animation)?.stamp.width : undefined;
      const width = measured ? measured + 2 * DIGIT_WIDTH : brief ? BRIEF_WIDTH : TAG_WIDTH;
      if (roomy) at.y -= this.#lift(stage, animation, { ...at, width }, taken);
      if (stage.afar) keepInField(stage, at, width);
      const label = { lantern, animation, at, named: roomy };
      if (lantern === scene.own) prominent.push(label);
      else if (isProminent || sought) prominent.unshift(label);
      else this.#drawLabel(stage, scene, label);
    }
    this.#drawFloating(stage);
    for (const label of prominent) this.#drawLabel(stage, scene, label);
  }

  #drawLabel(stage: Stage, scene: Scene, { lantern, animation, at, named }: Label): void {
    if (named) at.y = this.#drawTag(stage, lantern, animation, at, scene);
    if (lantern.role?.emblem) {
      stage.overlay.pin(medal(lantern.role.emblem), at.x, at.y - 19);
      at.y -= 36;
    } else if (lantern.flags & Flags.Leader && !hasKing(scene)) {
      stage.overlay.put(LARGE_CROWN, at.x, at.y - 13, 1, 1, stage.throb(0.4) * 0.12);
      at.y -= 25;
    }
    const sign = lantern === scene.own && (EYES[scene.cover.state] ?? (inCrowd(stage, scene) && POINTER));
    if (sign) {
      stage.overlay.pin(sign, at.x, at.y - 14);
      at.y -= 24;
    }
    const emote = this.#emotes.get(animation);
    const age = stage.time - (emote?.since ?? 0);
    if (emote)
      stage.overlay.put(emote.stamp, at.x, at.y - 26, Math.min(age * 7, 1), (EMOTE_SECONDS - age) * 4);
  }

  #drawFloating(stage: Stage): void {
    this.#floating = this.#floating.filter(({ since }) => stage.time - since < FLOAT_SECONDS);
    for (const { x, y, stamp, since } of this.#floating) {
      const spent = (stage.time - since) / FLOAT_SECONDS;
      const at = stage.toOverlay(x, y);
      const pop = stage.calm ? 1 : 1 + Math.max(0, 0.15 - spent) * 4;
      stage.overlay.put(
        stamp,
        at.x + stamp.width / 2,
        at.y - (1 - (1 - spent) ** 2) * 30,
        pop,
        (1 - spent) * 4,
      );
    }
  }

  /** How far a name moves up to get clear of those below it, whose places are in `taken`. */
  #lift(stage: Stage, animation: LanternAnimation, at: Place, taken: Place[]): number {
    let y = at.y;
    for (const other of taken) {
      if (Math.abs(other.x - at.x) < (other.width + at.width) / 2 && Math.abs(other.y - y) < TAG_HEIGHT)
        y = other.y - TAG_HEIGHT;
    }
    taken.push({ ...at, y });
    const was = this.#lifts.get(animation) ?? 0;
    const lift = was + (Math.min(at.y - y, (stage.afar ? 4 : 2) * TAG_HEIGHT) - was) * easing(stage.dt, 0.08);
    this.#lifts.set(animation, lift);
    return lift;
  }

  /** Returns the top of what it drew. */
  #drawTag(
    stage: Stage,
    lantern: SceneLantern,
    animation: LanternAnimation,
    at: Point,
    { own: viewer, lanterns, unseen }: Scene,
  ): number {
    const { member, flags, flame, carried } = lantern;
    const own = lantern === viewer;
    let y = at.y - 7;
    if (flame < MAX_FLAME) {
      drawMeter(
        stage,
        { x: at.x, y: at.y - 2 },
        flame / MAX_FLAME,
        flame < MAX_FLAME * 0.35 ? DANGER : animation.colour,
      );
      y -= 8;
    }
    const brief = this.#brief.has(animation);
    // translators: Over the player’s own lantern, in place of a name.
    const name = own ? t('You') : brief ? '' : member.name;
    const note =
      brief || (stage.afar && !member.bot)
        ? ''
        : member.bot
          ? t('bot')
          : flags & Flags.StandIn
            ? t('away')
            : '';
    const friend = viewer
      ? !areFoes(viewer, lantern)
      : stage.afar && !member.bot && lanterns.length + unseen.length <= MOST_PLATES;
    const plate = own ? '#ffffff' : friend ? animation.colour : '';
    const text = `${letteringKey()} ${plate} ${animation.colour} ${member.slot} ${note} ${name}`;
    let tag = this.#tags.get(animation);
    if (tag?.text !== text) {
      tag = { text, stamp: nameTag(name && isolate(name), note, animation.colour, shapeOf(member), plate) };
      this.#tags.set(animation, tag);
    }
    const load = carried > 0 ? String(carried) : '';
    const centre = at.x - (load.length * DIGIT_WIDTH) / 2;
    stage.overlay.pin(tag.stamp, centre, y);
    for (const [i, character] of [...load].entries()) {
      stage.overlay.pin(
        digit(character, LOAD_SIZE, SPARK),
        centre + tag.stamp.width / 2 + 1 + (i + 0.5) * DIGIT_WIDTH,
        y,
      );
    }
    const greed = greedOf(flags);
    if (greed > 0)
      stage.overlay.pin(chevrons(greed), centre + tag.stamp.width / 2 + 9 + load.length * DIGIT_WIDTH, y);
    return y - 9;
  }
}
