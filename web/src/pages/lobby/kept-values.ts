// A room's settings as the words of the set command, which is how they are kept, and what of those a server still has.

import {
  type HouseRule,
  type OfferedGame,
  OptionKind,
  type Roster,
} from '../../../../shared/protocol/protocol.ts';
import { OPTIONS } from '../room/options.gen.ts';

export type Values = Record<string, string>;

/** What a room has, and what its server offers. */
export interface Offer {
  games: readonly OfferedGame[];
  rules: readonly HouseRule[];
}

/** A password is never kept, and neither is a title that names the host or what the mode has set. */
export function valuesOf({ settings, titleParts }: Roster, { games, rules }: Offer): Values {
  const game = games.find(({ info }) => info.id === settings.game);
  const values: Values = {};
  for (const option of OPTIONS) {
    const { name } = option;
    if (name === 'password' || (name === 'title' && titleParts?.length) || game?.needs.includes(name))
      continue;
    values[name] = String(
      option.is === 'choice' ? option.choices[Number(settings[name])]?.name : (settings[name] ?? ''),
    );
  }
  for (const { id, kind, value, choices } of game?.options ?? [])
    values[id] = String(
      kind === OptionKind.Choice ? choices[value]?.id : kind === OptionKind.Switch ? !!value : value,
    );
  values.rules = rules.flatMap(({ id, on, game }) => (on && !game ? [id] : [])).join();
  return values;
}

/** The texts of the set commands that bring some values back, in order, and the names of those that are gone. */
export function commandsFor(
  values: Values,
  { games, rules }: Offer,
): { commands: string[]; skipped: string[] } {
  const { game: gameId, rules: ruleIds = '', map, classroom, ...rest } = values;
  const game = games.find(({ info }) => info.id === gameId);
  const isOffered = (id: string) => rules.some((rule) => rule.id === id);
  const wanted = ruleIds.split(',').filter(Boolean);
  const skipped = [...(game || !gameId ? [] : [gameId]), ...wanted.filter((id) => !isOffered(id))];
  // untranslated: the command's arguments. The mode comes early since it sets other options, and the map last since a layout clears it.
  const commands = [
    'rules none',
    ...(game ? [`game ${gameId}`] : []),
    `rules ${wanted.filter(isOffered).join() || 'none'}`,
  ];
  // untranslated: the command's argument. A preset comes before the options that it sets.
  if (classroom) commands.push(`classroom ${classroom}`);
  for (const [name, value] of Object.entries(rest)) {
    const option = OPTIONS.find((each) => each.name === name);
    const exists = option
      ? option.is !== 'choice' || option.choices.some((choice) => choice.name === value)
      : game?.options.some(({ id }) => id === name);
    if (!exists) skipped.push(name);
    else if (!game?.needs.includes(name)) commands.push(`${name} ${value}`);
  }
  // untranslated: the command's argument
  if (map !== undefined) commands.push(`map ${map}`);
  return { commands, skipped };
}
