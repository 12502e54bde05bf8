// What the chat box offers to finish a command with: its verb, and then the name of whom it is about.

import type { Member } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { COMMANDS } from '../room/commands.gen.ts';
import { searchable } from '../text.ts';

export interface Completion {
  label: string;
  /** The whole of the box, once this is chosen. */
  text: string;
  /** For a name: the command, and exactly whom it is about. */
  target?: { verb: string; member: Member };
}

export function completionsOf(
  typed: string,
  others: readonly Member[],
  hosting: boolean,
  ruleCommands: readonly string[] = [],
): Completion[] {
  const [, verb, rest] = /^\/(\w*)(?: +(.*))?$/.exec(typed) ?? [];
  if (verb === undefined) return [];
  const allowed = COMMANDS.filter(({ forHost }) => hosting || !forHost);
  if (rest === undefined) {
    // Where a house rule's command has the name of the room's own, the room's is the one that runs.
    const added = [...new Set(ruleCommands)].filter((name) => !COMMANDS.some((own) => own.name === name));
    return [...allowed, ...added.map((name) => ({ name, usage: null }))]
      .filter(({ name }) => name.startsWith(verb.toLowerCase()))
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .map(({ name, usage }) => ({ label: usage ? `/${name} ${t(usage)}` : `/${name}`, text: `/${name} ` }));
  }
  const command = allowed.find(({ name }) => name === verb.toLowerCase());
  if (!command || command.target === 'none') return [];
  const begun = searchable(rest.replace(/^[@"“„]/, ''));
  return others
    .filter(({ bot, name }) => !bot && ` ${searchable(name)}`.includes(` ${begun}`))
    .map((member) => ({
      label: member.name,
      text: `/${command.name} ${exactName(member)} `,
      target: { verb: command.name, member },
    }));
}

/** A form that the server cannot take for anybody else, in case the line is edited. */
function exactName({ id, name }: Member): string {
  return /["“”„]/.test(name) ? `#${id}` : `"${name}"`;
}
