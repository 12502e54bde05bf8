// Figures and times, as the panel writes them.

const significant = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 2,
  roundingPriority: 'lessPrecision',
} as Intl.NumberFormatOptions);
const wholes = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const compacts = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const clocks = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const whole = (n: number): string => wholes.format(n);
export const compact = (n: number): string => compacts.format(n < 100 ? Math.round(n * 10) / 10 : n);
export const millis = (ms: number): string =>
  ms < 999.5 ? `${significant.format(ms)} ms` : `${significant.format(ms / 1000)} s`;
export const percent = (share: number): string => `${Math.round(share * 1000) / 10}%`;
export const clock = (at: number): string => clocks.format(at);
export const date = (at: number): string => dates.format(at);

/** Such as "1 room" and "2 rooms". */
export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

export function bytes(n: number): string {
  const power = [1, 2, 3].filter((p) => n >= 0.9995 * 1000 ** p).length;
  return `${significant.format(power ? n / 1000 ** power : Math.round(n))} ${['B', 'kB', 'MB', 'GB'][power]}`;
}

/** "noSuchRoom" or "close-room" as "No such room" or "Close room". */
export function label(name: string): string {
  const words = name
    .replace(/([a-z])-?([A-Z])/g, '$1 $2')
    .replaceAll('-', ' ')
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Such as "45 s", "1 h 30 min" and "2 d": the two largest units. */
export function duration(seconds: number): string {
  const parts: [number, string][] = [
    [Math.floor(seconds / 86400), 'd'],
    [Math.floor(seconds / 3600) % 24, 'h'],
    [Math.floor(seconds / 60) % 60, 'min'],
    [Math.floor(seconds) % 60, 's'],
  ];
  const first = parts.findIndex(([amount]) => amount > 0);
  if (first < 0) return '0 s';
  return parts
    .slice(first, first + 2)
    .filter(([amount]) => amount > 0)
    .map((part) => part.join(' '))
    .join(' ');
}
