import type { Settings } from '../../../../shared/protocol/protocol.ts';
import type { Message } from '../../i18n/index.ts';

export type Section = 'preset' | 'game' | 'round' | 'room' | 'mischief' | 'cup';
export type Unit = 'count' | 'countOrOff' | 'percent' | 'seconds';

export interface Choice {
  name: string;
  label: Message;
}

/** What an option can hold. It is plain data, and all that the lobby needs to draw a control. */
export type OptionType =
  | { is: 'switch' }
  | { is: 'number'; min: number; max: number; unit: Unit }
  /** The value is an index into `choices`, and the set command takes that choice's name. */
  | { is: 'choice'; choices: readonly Choice[] }
  | { is: 'text'; maxBytes: number };

/** A row of the table of room options, which is generated from Settings in settings.go. */
export type Option = OptionType & {
  name: keyof Settings;
  section: Section;
  label: Message;
  /** The lobby shows it only while another option has this value. */
  when?: { name: keyof Settings; is: number };
};
