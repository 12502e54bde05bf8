// The host's one key, and one button, that stop everybody and let them go on.

import { useLayoutEffect } from 'preact/hooks';
import { Phase } from '../../../../shared/protocol/protocol.ts';
import { actionOf } from '../../controls/bindings.ts';
import { t } from '../../i18n/index.ts';
import { Icon } from '../parts/icon.tsx';
import { hasModifier, letterOf } from '../parts/keys.ts';
import { keepFocus } from '../parts/text-box.tsx';
import { useInRound } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import type { Visit } from '../room/visit.ts';

/** It names what it wants, so a second press before the room has answered does not undo the first. */
function togglePause({ session, readout }: Visit): void {
  session.command(readout.phase.peek() === Phase.Paused ? 'resume' : 'pause');
}

/** P works over a dialog too, but not in a text box, nor for somebody who steers with it. */
export function usePauseKey(): void {
  const { visit, hosting, you } = useRoom();
  const active = useInRound() && hosting;
  useLayoutEffect(() => {
    if (!active) return;
    const onKey = (event: KeyboardEvent) => {
      if (!(letterOf(event) === 'p' || event.key === 'Pause') || event.repeat || event.defaultPrevented)
        return;
      if (hasModifier(event) || (you.seated && actionOf(event.code))) return;
      if (event.target instanceof Element && event.target.matches('.input, textarea, select')) return;
      event.preventDefault();
      togglePause(visit);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [visit, active, you.seated]);
}

export function PauseTool() {
  const { visit } = useRoom();
  return (
    <button
      type="button"
      class="glass tool pause-tool"
      aria-label={t('Pause')}
      title={t('Pause')}
      aria-keyshortcuts="P"
      aria-pressed={visit.readout.phase.value === Phase.Paused}
      onMouseDown={keepFocus}
      onClick={(event) => event.detail !== 2 && togglePause(visit)}
    >
      <Icon name="pause" />
    </button>
  );
}
