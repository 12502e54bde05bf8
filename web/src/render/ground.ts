// The ground is painted in square pieces, at the screen's own resolution, as the camera nears them.

import { type Arena, Theme } from '../../../shared/protocol/protocol.ts';
import type { Scene } from '../play/scene.ts';
import { paintHedges } from './art/hedges.ts';
import { type Plot, paintPaving } from './art/paving.ts';
import { type Brush, type Stamp, variants } from './art/stamp.ts';
import { chartPainter } from './chart.ts';
import type { Particles } from './particles.ts';
import type { Stage } from './stage.ts';
import type { Landscape } from './terrain/landscape.ts';

const SIDE = 4;
/** The art of terrain and themes is fetched after this many seconds of animation, if no arena has needed it sooner. */
const PREFETCH_SECONDS = 6;

let art: typeof import('./terrain/landscape.ts') | undefined;
let asked = false;

/** If it fails, terrain keeps its flat shapes, which are enough to play by. */
function fetchArt(): void {
  if (asked) return;
  asked = true;
  import('./terrain/landscape.ts').then((module) => {
    art = module;
  }, console.error);
}

function piecesOf(paint: (brush: Brush, plot: Plot) => void): (col: number, row: number) => Stamp {
  return variants((col: number, row: number) => ({
    width: SIDE,
    height: SIDE,
    opaque: true,
    paint(brush) {
      brush.translate(-col - SIDE / 2, -row - SIDE / 2);
      paint(brush, { col, row, side: SIDE });
    },
  }));
}

export class Ground {
  readonly #arena: Arena;
  readonly #seed: number;
  /** False for a garden of hedges, whose art is in the first download. */
  readonly #needsArt: boolean;
  #piece: (col: number, row: number) => Stamp;
  #landscape: Landscape | undefined;

  constructor(arena: Arena) {
    const { grid, theme = Theme.Garden } = arena;
    const seed = grid.cells.reduce((sum, cell, i) => (sum + cell * i) % 9973, 0);
    this.#arena = arena;
    this.#seed = seed;
    this.#needsArt = theme !== Theme.Garden || !!grid.terrain?.some(Boolean);
    const paintFlat = this.#needsArt && !art ? chartPainter(grid, theme) : null;
    this.#piece = piecesOf((brush, plot) => {
      paintPaving(brush, plot, seed);
      paintFlat?.(brush);
      paintHedges(brush, grid, plot, seed);
    });
  }

  draw(stage: Stage, scene: Scene, particles: Particles): void {
    if (this.#needsArt || stage.time > PREFETCH_SECONDS) fetchArt();
    if (this.#needsArt && art && !this.#landscape) {
      const landscape = new art.Landscape(this.#arena, this.#seed);
      this.#landscape = landscape;
      this.#piece = piecesOf((brush, plot) => landscape.paint(brush, plot));
    }
    this.#drawPieces(stage);
    this.#landscape?.draw(stage, scene, particles);
  }

  /** What stands in front of the lanterns. */
  drawFront(stage: Stage, scene: Scene): void {
    this.#landscape?.drawFront(stage, scene);
  }

  #drawPieces({ camera, ground }: Stage): void {
    // One piece a frame is painted ahead of need, so that walking never meets a whole row at once.
    let paintedAhead = false;
    const [from, to] = [camera.at(0, 0), camera.at(1, 1)];
    const first = (edge: number) => Math.floor((edge - 2) / SIDE) * SIDE;
    for (let row = first(from.y); row < to.y + 2; row += SIDE) {
      for (let col = first(from.x); col < to.x + 2; col += SIDE) {
        const piece = this.#piece(col, row);
        ground.pin(piece, col + SIDE / 2, row + SIDE / 2);
        const ready = ground.projection.has(piece);
        if (ready || !paintedAhead) ground.projection.baked(piece);
        paintedAhead ||= !ready;
      }
    }
  }
}
