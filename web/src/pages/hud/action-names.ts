import type { Action } from '../../controls/bindings.ts';
import { type Message, msg } from '../../i18n/index.ts';

export const ACTION_NAMES: Readonly<Record<Action, Message>> = {
  // translators: A direction to move in.
  up: msg('Up'),
  // translators: A direction to move in.
  left: msg('Left'),
  // translators: A direction to move in.
  down: msg('Down'),
  // translators: A direction to move in.
  right: msg('Right'),
  // translators: An ability, on a small round button: about 8 letters fit.
  throw: msg('Throw'),
  // translators: An ability, on a small round button: about 8 letters fit.
  dash: msg('Dash'),
  // translators: An ability, on a small round button: about 8 letters fit.
  flare: msg('Flare'),
  // translators: An ability, on a small round button: close the lantern’s shutters. About 8 letters fit.
  dim: msg('Dim'),
};
