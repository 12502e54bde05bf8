// What the host has changed since a round began, for the results to show.

import { type ReadonlySignal, signal } from '@preact/signals';
import { OPTIONS, type Option, type Settings, type Unit } from '../../../../shared/protocol/protocol.ts';
import type { Session } from '../../play/session.ts';
import { clockText } from '../text.ts';

export interface RoundRules {
  settings: Settings;
  /** The names of the house rules that are on. */
  houseRules: string[];
}

/** How the value of an option with each unit is written. */
export const UNIT_TEXTS: Record<Unit, (value: number) => string> = {
  count: String,
  countOrOff: (value) => String(value || 'Off'),
  percent: (value) => `${value}%`,
  seconds: clockText,
};

export function currentRules({ roster, rules }: Session): RoundRules | null {
  const houseRules = rules.value.filter(({ on }) => on).map(({ name }) => name);
  return roster.value && { settings: roster.value.settings, houseRules };
}

/** Notes the rules whenever a round begins, which is when its arena comes. */
export function watchRoundRules(session: Session): ReadonlySignal<RoundRules | null> {
  const noted = signal<RoundRules | null>(null);
  session.arena.subscribe(() => {
    // An arena that comes during the results is that of a resumed link.
    if (!session.results.value || !noted.value) noted.value = currentRules(session);
  });
  return noted;
}

/** Each change to how a round is played, such as "Speed: 150%". */
export function changesBetween(before: RoundRules, after: RoundRules): string[] {
  const changes = OPTIONS.filter(
    ({ name, section }) => section !== 'room' && before.settings[name] !== after.settings[name],
  ).map((option) => `${option.label}: ${textOf(option, after.settings[option.name])}`);
  const houseRules = after.houseRules.join(', ');
  if (houseRules !== before.houseRules.join(', ')) changes.push(`House rules: ${houseRules || 'None'}`);
  return changes;
}

function textOf(option: Option, value: number | boolean | string): string {
  switch (option.is) {
    case 'choice':
      return option.choices[Number(value)]?.label ?? '';
    case 'number':
      return UNIT_TEXTS[option.unit](Number(value));
    case 'switch':
      return value ? 'On' : 'Off';
    case 'text':
      return String(value);
  }
}
