// Labelled controls for settings, of the room and of the player.

import { useId } from 'preact/hooks';
import { formatNumber, formatPercent } from '../../i18n/index.ts';
import './fields.css';

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

/** One of a few, by its index. */
export function Choice({ label, options, value, onChange }: Field<number> & { options: readonly string[] }) {
  const group = useId();
  return (
    <div class="field" role="radiogroup" aria-labelledby={group}>
      <span id={group}>{label}</span>
      <div class="choice">
        {options.map((option, index) => (
          <label key={index}>
            <input
              type="radio"
              class="covering"
              name={group}
              checked={index === value}
              onChange={() => onChange(index)}
            />
            <span>{option}</span>
          </label>
        ))}
      </div>
    </div>
  );
}

export interface SliderProps extends Field<number> {
  min: number;
  max: number;
  step?: number;
  show?: (value: number) => string;
}

export function Slider({ label, value, onChange, min, max, step = 1, show = formatNumber }: SliderProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="slider">
        <input
          id={id}
          type="range"
          min={min}
          max={max}
          step={step}
          value={value}
          aria-valuetext={show(value)}
          style={{ '--filled': `${((value - min) / (max - min)) * 100}%` }}
          onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        />
        <b aria-hidden="true">{show(value)}</b>
      </div>
    </div>
  );
}

export function Switch({ label, value, onChange }: Field<boolean>) {
  return (
    <label class="field switch">
      {label}
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
    </label>
  );
}

export function percent(value: number): string {
  return formatPercent(value / 100);
}
