import { useLayoutEffect, useRef } from 'preact/hooks';
import type { History } from '../../pages/api.gen.ts';
import type { ChartSpec, Series } from './charts.ts';
import { pointed, sampleAt } from './history.ts';
import { Plot } from './plot.ts';

/** The canvas says nothing to a screen reader, so the legend has the figures as text. */
export function Chart({ spec, history }: { spec: ChartSpec; history: History }) {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<Plot | null>(null);
  const live = pointed.value === null;
  const sample = sampleAt(history.samples, pointed.value);

  useLayoutEffect(() => {
    const made = new Plot(host.current as HTMLElement, spec, history, (at) => {
      pointed.value = at;
    });
    plot.current = made;
    return () => made.destroy();
  }, [spec.series.map(({ name }) => name).join()]);
  useLayoutEffect(() => plot.current?.update(spec, history), [history]);
  useLayoutEffect(() => plot.current?.point(live ? undefined : sample?.at));

  const summed = spec.totals && live;
  const figure = ({ of }: Series) => {
    const value = summed ? history.samples.reduce((sum, s) => sum + (of(s) ?? 0), 0) : sample && of(sample);
    return value === null || value === undefined ? '–' : spec.format(value);
  };
  return (
    <section class={spec.wide ? 'panel chart wide' : 'panel chart'} aria-label={spec.title}>
      <div class="row">
        <h2 class="grow">{spec.title}</h2>
        {summed && <span class="tag">totals</span>}
      </div>
      <div ref={host} class="plot" aria-hidden="true" />
      <dl class="key">
        {spec.series.map((series) => (
          <div key={series.name} class={series.as} style={{ '--colour': series.colour }}>
            <dt>{series.name}</dt> <dd>{figure(series)}</dd>
          </div>
        ))}
      </dl>
      <p class="quiet">{spec.meaning}</p>
    </section>
  );
}
