// The same code as shutters.go, which has the comments. Change them together.

import { GIVEN_AWAY_STEPS, HIDE_STEPS, type Shutters } from './motion.gen.ts';

export function stepShutters(s: Shutters, dim: boolean, covered: boolean): Shutters {
  const open = Math.max(s.open - 1, 0);
  const dark = open === 0 && (dim || covered) ? Math.min(s.dark + 1, HIDE_STEPS) : 0;
  return { closed: dim && open === 0, dark, open };
}

export const GIVEN_AWAY: Readonly<Shutters> = { closed: false, dark: 0, open: GIVEN_AWAY_STEPS };
