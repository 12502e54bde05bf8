// Draws one arena. `draw` lists the parts of a frame, in order.

import { CELL } from '../../../shared/motion/motion.ts';
import { type Arena, Flags, type Label, type Sign } from '../../../shared/protocol/protocol.ts';
import { isWisp, thingsIn, zonesIn } from '../play/game.ts';
import type { Scene } from '../play/scene.ts';
import { drawBanking, drawBeacons } from './beacons.ts';
import { type Area, type Size, WHOLE_SCREEN } from './camera.ts';
import { Effects } from './effects.ts';
import { drawGameArrows, GameLabels, markProps } from './game-guides.ts';
import { Ground } from './ground.ts';
import { drawAim, drawArrows, Minimap } from './guides.ts';
import { Labels } from './labels.ts';
import { Lanterns } from './lanterns.ts';
import { Moonlight } from './moonlight.ts';
import { drawNests, Moths } from './moths.ts';
import { Particles } from './particles.ts';
import { Signs } from './signs.ts';
import { Sky } from './sky.ts';
import { Sparks } from './sparks.ts';
import type { Stage } from './stage.ts';
import { drawThings, drawWisps } from './things.ts';
import { drawNight, drawZones } from './zones.ts';

export interface View {
  /** The lantern to follow; null shows the whole arena. With no such lantern the camera stays where it is. */
  follow: number | null;
  /** Names, numbers, the minimap and arrows. */
  overlays: boolean;
  /** What the HUD leaves clear: for the followed lantern and the arrows, and for the minimap. */
  clear?: { field: Area; map: Area } | null;
  /** The direction in which a stick is aiming, to be shown as a line. */
  aim?: number | null;
  /** Set on a shared screen: the directions in which its players' sticks are aiming, by lantern. */
  shared?: ReadonlyMap<number, number>;
  /**
   * For a picture behind a screen at rest, which is drawn seldom: `slow` moves on by one step each time, so that
   * it still looks smooth, and `still` is drawn once. Neither counts as a slow frame.
   */
  rest?: 'slow' | 'still';
  /** What house rules have put up. */
  signs?: readonly Sign[];
  /** The words on a mode's things and zones. */
  labels?: readonly Label[];
}

/** It remembers only what is cosmetic, and is thrown away with its arena, so nothing piles up over rounds. */
export class Painting {
  readonly arena: Arena;
  readonly #particles = new Particles();
  readonly #lanterns = new Lanterns(this.#particles);
  readonly #sparks = new Sparks(this.#particles);
  readonly #moths = new Moths();
  readonly #labels = new Labels();
  readonly #signs = new Signs();
  readonly #gameLabels = new GameLabels();
  readonly #sky = new Sky();
  readonly #effects = new Effects({
    lanterns: this.#lanterns,
    sparks: this.#sparks,
    particles: this.#particles,
    labels: this.#labels,
    sky: this.#sky,
  });
  readonly #ground: Ground;
  readonly #minimap: Minimap;
  readonly #moonlight: Moonlight | null;

  constructor(arena: Arena) {
    this.arena = arena;
    this.#ground = new Ground(arena);
    this.#minimap = new Minimap(arena);
    this.#moonlight = arena.light ? new Moonlight(arena.grid) : null;
  }

  emote(stage: Stage, id: number, index: number): void {
    const animation = this.#lanterns.animations.get(id);
    if (animation) this.#labels.emote(stage, animation, index);
  }

  draw(stage: Stage, scene: Scene, view: View, canvas: Size, overlayScale: number): void {
    const { animations } = this.#lanterns;
    const followed = scene.lanterns.find(({ id }) => id === view.follow);
    const target = followed ? { x: followed.x / CELL, y: followed.y / CELL } : null;
    stage.camera.clear = view.clear?.field ?? WHOLE_SCREEN;
    if (view.shared) stage.camera.fit(canvas, this.arena.grid);
    else if (view.follow === null) stage.camera.showAll(canvas, this.arena.grid);
    else stage.camera.follow(canvas, this.arena.grid, target, stage.dt);

    const props = { things: thingsIn(scene), zones: zonesIn(scene) };
    this.#lanterns.update(stage, scene);
    for (const sceneEvent of scene.events) this.#effects.answer(stage, scene, sceneEvent);

    stage.begin(canvas, overlayScale, this.#effects.jolt(stage), this.#sky.update(stage, scene));
    this.#moonlight?.draw(stage);
    this.#ground.draw(stage, scene, this.#particles);
    drawNests(stage, scene);
    drawZones(stage, props.zones);
    drawBeacons(stage, scene, this.#particles);
    if (view.signs && view.overlays) this.#signs.drawRings(stage, scene, view.signs);
    this.#sparks.draw(stage, scene);
    for (const lantern of scene.lanterns) {
      const aim = lantern === scene.own ? view.aim : view.shared?.get(lantern.id);
      if (typeof aim === 'number' && (!(lantern.flags & Flags.Snuffed) || isWisp(lantern)))
        drawAim(stage, scene, lantern, aim);
    }
    drawThings(stage, props.things, this.#particles);
    this.#lanterns.draw(stage, scene, this.#sky.reach);
    this.#ground.drawFront(stage, scene);
    drawWisps(stage, scene, this.#particles);
    drawBanking(stage, scene);
    this.#moths.draw(stage, scene, this.#particles);
    this.#sparks.drawThrows(stage, scene, animations);
    this.#particles.draw(stage);
    this.#sky.draw(stage, scene);
    drawNight(stage, props.zones);
    if (view.overlays) {
      this.#gameLabels.draw(stage, scene, props, view.labels ?? []);
      this.#labels.draw(stage, scene, animations);
      if (view.signs) this.#signs.drawLabels(stage, scene, view.signs, followed);
      if (followed) drawArrows(stage, scene, followed);
      if (followed) drawGameArrows(stage, scene, props, followed);
      if (view.follow !== null && view.clear)
        this.#minimap.draw(stage, scene, followed, view.clear.map, (mark) => markProps(scene, props, mark));
    }
  }
}
