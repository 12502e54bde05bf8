// What the host has changed since a round began, for the results to show.

import { type ReadonlySignal, signal } from '@preact/signals';
import type { HouseRule, OfferedGame, Settings } from '../../../../shared/protocol/protocol.ts';
import {
  formatClock,
  formatList,
  formatNumber,
  formatPercent,
  isolate,
  type Message,
  msg,
  t,
} from '../../i18n/index.ts';
import { ruleName } from '../../i18n/server.ts';
import type { Session } from '../../play/session.ts';
import { gameName } from '../game-text.ts';
import type { Option, Unit } from './option.ts';
import { OPTIONS } from './options.gen.ts';

export interface RoundRules {
  settings: Settings;
  game: OfferedGame | undefined;
  /** The house rules that are on. */
  houseRules: HouseRule[];
}

/** How the value of an option with each unit is written. */
export const UNIT_TEXTS: Record<Unit, (value: number) => string> = {
  count: (value) => formatNumber(value),
  countOrOff: (value) => (value ? formatNumber(value) : t('Off')),
  percent: (value) => formatPercent(value / 100),
  seconds: formatClock,
};

/** The mode of the next round. */
export function chosenGame({ roster, games }: Session): OfferedGame | undefined {
  return games.value.find(({ info }) => info.id === roster.value?.settings.game);
}

export function currentRules(session: Session): RoundRules | null {
  const { roster, rules } = session;
  const houseRules = rules.value.filter(({ on, game }) => on && !game);
  return roster.value && { settings: roster.value.settings, game: chosenGame(session), houseRules };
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
  ).map((option) =>
    describe(
      option.label,
      option.name === 'game' && after.game
        ? isolate(gameName(after.game.info))
        : textOf(option, after.settings[option.name] ?? ''),
    ),
  );
  const idsOf = ({ houseRules }: RoundRules) => houseRules.map(({ id }) => id).join();
  if (idsOf(before) !== idsOf(after)) {
    const names = after.houseRules.map((rule) => isolate(ruleName(rule)));
    changes.push(describe(msg('House rules'), formatList(names) || t('None')));
  }
  return changes;
}

function describe(option: Message, value: string): string {
  // translators: A room option and its new value, such as "Speed: 150%".
  return t('{option}: {value}', { option, value });
}

function textOf(option: Option, value: number | boolean | string): string {
  switch (option.is) {
    case 'choice':
      return t(option.choices[Number(value)]?.label ?? msg('None'));
    case 'number':
      return UNIT_TEXTS[option.unit](Number(value));
    case 'switch':
      return value ? t('On') : t('Off');
    case 'text':
      return String(value) || t('None');
  }
}
