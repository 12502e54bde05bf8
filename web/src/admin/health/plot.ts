// One chart's canvas. uPlot draws the axes and the series; stacking, the budget and the marks are added here.

import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { History } from '../../pages/api.gen.ts';
import { clock } from '../format.ts';
import type { ChartSpec, Series } from './charts.ts';

const FONT = '"Fredoka Variable", sans-serif';
const [QUIET, GRID, LIMIT, MARK] = ['#aeb7e0', 'rgb(160 175 255 / 0.1)', '#ff93a5', '#7ce8b5'];
/** A server that has just started gets a minute of axis, and not a few seconds stretched wide. */
const SHORTEST_MS = 60_000;

/** Each series' height on the chart: an area lies on the areas before it. */
export function stack(series: readonly Series[], samples: History['samples']): (number | null)[][] {
  const below = samples.map(() => 0);
  return series.map(({ of, as }) =>
    samples.map((sample, i) => {
      const value = of(sample);
      if (value === null || as !== 'area') return value;
      below[i] = (below[i] ?? 0) + value;
      return below[i];
    }),
  );
}

export class Plot {
  readonly #plot: uPlot;
  readonly #cursor = document.createElement('div');
  readonly #resizing: ResizeObserver;
  #spec: ChartSpec;
  #history: History;

  /** The series must stay the same for the plot's life. `onPoint` gets the time under the pointer, or null. */
  constructor(host: HTMLElement, spec: ChartSpec, history: History, onPoint: (at: number | null) => void) {
    this.#spec = spec;
    this.#history = history;
    this.#plot = new uPlot(this.#options(host), this.#data(), host);
    this.#resizing = new ResizeObserver(() =>
      this.#plot.setSize({ width: host.clientWidth, height: host.clientHeight }),
    );
    this.#resizing.observe(host);
    document.fonts.ready.then(() => this.#plot.redraw(false, true));

    const { over } = this.#plot;
    this.#cursor.className = 'plot-cursor';
    over.append(this.#cursor);
    over.onpointermove = over.onpointerdown = (event) =>
      onPoint(this.#plot.posToVal(event.clientX - over.getBoundingClientRect().left, 'x'));
    over.onpointerleave = () => onPoint(null);
  }

  update(spec: ChartSpec, history: History): void {
    this.#spec = spec;
    this.#history = history;
    this.#plot.setData(this.#data());
  }

  point(at: number | undefined): void {
    const [from, to] = this.#span();
    this.#cursor.hidden = at === undefined;
    this.#cursor.style.left = `${(((at ?? 0) - from) / (to - from)) * 100}%`;
  }

  destroy(): void {
    this.#resizing.disconnect();
    this.#plot.destroy();
  }

  #data(): uPlot.AlignedData {
    const { samples } = this.#history;
    return [samples.map(({ at }) => at), ...stack(this.#spec.series, samples)];
  }

  #span(): [number, number] {
    const { samples, startedAt } = this.#history;
    const to = samples.at(-1)?.at ?? startedAt;
    return [Math.min(samples[0]?.at ?? to, to - SHORTEST_MS), to];
  }

  #options(host: HTMLElement): uPlot.Options {
    const { series, format, floor, fixed } = this.#spec;
    const axis = {
      stroke: QUIET,
      font: `12px ${FONT}`,
      grid: { stroke: GRID, width: 1 },
      ticks: { show: false },
    };
    return {
      width: host.clientWidth,
      height: host.clientHeight,
      ms: 1,
      padding: [16, 4, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { range: () => this.#span() },
        y: { range: (_plot, _least, most) => [0, fixed ? floor : Math.max(most ?? 0, floor) * 1.12] },
      },
      axes: [
        {
          ...axis,
          size: 24,
          space: 72,
          values: (plot, times, _axis, _space, step) => times.map((at) => timeLabel(plot, at, step)),
        },
        {
          ...axis,
          size: 56,
          space: 28,
          // With whole numbers, a step of a half would give the same label twice.
          values: (_plot, values) =>
            values.map(format).map((text, i, all) => (text === all[i - 1] ? '' : text)),
          incrs: fixed
            ? [0.25, 0.5]
            : Array.from({ length: 11 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat(),
        },
      ],
      series: [{}, ...series.map(styleOf)],
      // Each area is filled down to the one before it. Areas come first, so that is the series before.
      bands: series.flatMap(({ as }, i) =>
        as === 'area' && i > 0 ? [{ series: [i + 1, i] as [number, number] }] : [],
      ),
      hooks: { draw: [(plot) => this.#annotate(plot)] },
    };
  }

  #annotate(plot: uPlot): void {
    const { ctx, bbox } = plot;
    const unit = uPlot.pxRatio;
    const rule = (colour: string, x1: number, y1: number, x2: number, y2: number) => {
      ctx.strokeStyle = ctx.fillStyle = colour;
      ctx.beginPath();
      ctx.moveTo(x1, y1);
      ctx.lineTo(x2, y2);
      ctx.stroke();
    };
    ctx.save();
    ctx.font = `500 ${12 * unit}px ${FONT}`;
    ctx.lineWidth = 1.25 * unit;
    ctx.setLineDash([5 * unit, 4 * unit]);
    const y = plot.valToPos(this.#history.budgetMs, 'y', true);
    if (this.#spec.budget && y >= bbox.top) {
      rule(LIMIT, bbox.left, y, bbox.left + bbox.width, y);
      [ctx.textAlign, ctx.textBaseline] = ['left', 'bottom'];
      ctx.fillText('budget', bbox.left + 4 * unit, y - 2 * unit);
    }
    [ctx.textAlign, ctx.textBaseline] = ['left', 'top'];
    // From the newest back, so that of marks too close together, the one in force keeps its label.
    let free = Number.POSITIVE_INFINITY;
    for (const { at, text } of this.#history.marks.toReversed()) {
      const x = Math.min(plot.valToPos(at, 'x', true), bbox.left + bbox.width);
      if (x < bbox.left) break;
      rule(MARK, x, bbox.top, x, bbox.top + bbox.height);
      const { width } = ctx.measureText(text);
      const left = Math.min(x, bbox.left + bbox.width - width);
      if (left + width > free) continue;
      ctx.fillText(text, left, 0);
      free = left - 6 * unit;
    }
    ctx.restore();
  }
}

function styleOf({ colour, as }: Series): uPlot.Series {
  return {
    stroke: as === 'thin' ? `${colour}90` : colour,
    fill: as === 'area' ? `${colour}99` : undefined,
    width: as === 'area' ? 0 : as ? 1 : 1.5,
    auto: as !== 'thin',
    points: { show: false },
  };
}

/** A label too near the right edge would be cut in half. */
function timeLabel(plot: uPlot, at: number, stepMs: number): string {
  if (plot.bbox.width / uPlot.pxRatio - plot.valToPos(at, 'x') < 22) return '';
  return clock(at).slice(0, stepMs < 60_000 ? undefined : -3);
}
