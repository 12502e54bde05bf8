// What code needs to show text. It is free of the DOM; sentences with elements inside take trans.tsx.

import { t } from './message.ts';

export { language } from './current.ts';
export {
  formatClock,
  formatDate,
  formatList,
  formatNumber,
  formatPercent,
  formatRelative,
} from './format.ts';
export { formatTemplate, isolate, type Message, msg, msgIn, t, type Value } from './message.ts';

/** Such as 1st and 12th. */
export function formatOrdinal(place: number): string {
  // translators: A place in a ranking, standing alone. Keep it very short.
  return t('{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}', { place });
}
