// Hiding in the HUD: the words for how the player's lantern stands.

import { type Message, msg, t } from '../../i18n/index.ts';
import type { CoverState } from '../../play/scene.ts';
import type { Lore } from '../lore.ts';
import { Icon } from '../parts/icon.tsx';

// translators: Said of the player’s lantern: foes can see it, although it tries to hide.
const SEEN: Message = msg('Seen');

const STATES: Readonly<Record<Exclude<CoverState, 'open'>, Lore>> = {
  // translators: Said of the player’s lantern, which is about to be hidden.
  fading: { name: msg('Hiding'), effect: msg('Foes are losing sight of you') },
  // translators: Said of a lantern that foes cannot see.
  hidden: { name: msg('Hidden'), effect: msg('Stay out of their light') },
  // translators: Said of the player’s hidden lantern, which a foe’s light has fallen on.
  found: { name: msg('Found'), effect: msg('You are in a foe’s light') },
  floodlit: { name: SEEN, effect: msg('Nobody hides by a beacon or a lamp') },
  glimpsed: { name: SEEN, effect: msg('Your sparks show you for a moment') },
  // translators: Said of the player’s lantern: something has revealed where it is.
  givenAway: { name: msg('Given away'), effect: msg('You cannot hide for a moment') },
};

/** An item of the list of statuses. */
export function CoverStatus({ state }: { state: CoverState }) {
  if (state === 'open') return null;
  const { name, effect } = STATES[state];
  return (
    <li class={`glass cover ${state}`}>
      <Icon name={state === 'hidden' || state === 'fading' ? 'shutEye' : 'eye'} />
      <b>{t(name)}</b>
      <span class="quiet">{t(effect)}</span>
    </li>
  );
}
