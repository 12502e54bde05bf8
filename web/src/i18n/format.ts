// Numbers, times and lists as the current language writes them.

import { computed } from '@preact/signals-core';
import { current, disguised } from './current.ts';

/** An `Intl` formatter is slow to make, so each is kept until the language changes. */
function numberFormat(options?: Intl.NumberFormatOptions) {
  return computed(() => new Intl.NumberFormat(current.value.locale, options));
}

const plain = numberFormat();
const percent = numberFormat({ style: 'percent' });

/** Such as 1,234.5. With options, also "+3", "1.5" or "40 ms". */
export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return options
    ? disguised(new Intl.NumberFormat(current.value.locale, options).format(value))
    : plain.value.format(value);
}

/** 0.25 is 25%. */
export function formatPercent(fraction: number): string {
  return percent.value.format(fraction);
}

/** A length of time on a clock, such as 1:05. */
export function formatClock(seconds: number): string {
  return `${plain.value.format(Math.floor(seconds / 60))}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

/** Such as "Mar 4, 2026". Other options give a time of day too, or alone. */
export function formatDate(
  when: Date | number,
  options: Intl.DateTimeFormatOptions = { dateStyle: 'medium' },
): string {
  return disguised(new Intl.DateTimeFormat(current.value.locale, options).format(when));
}

const UNITS = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** Such as "3 hours ago" for -11,000 and "in 2 minutes" for 120: whole units, the largest that fit. */
export function formatRelative(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? (['second', 1] as const);
  return disguised(
    new Intl.RelativeTimeFormat(current.value.locale).format(Math.trunc(seconds / size), unit),
  );
}

/** Such as "Ada, Bo, and Cy". Pass players' names through `isolate` first. */
export function formatList(items: readonly string[], type: Intl.ListFormatType = 'conjunction'): string {
  return new Intl.ListFormat(current.value.locale, { type })
    .formatToParts(items)
    .map(({ type, value }) => (type === 'literal' ? disguised(value) : value))
    .join('');
}
