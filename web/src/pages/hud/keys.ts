// The keys of a round that do not steer: menu, scores, chat, emotes and the net graph.

import type { Signal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { EMOTES } from '../../../../shared/protocol/protocol.ts';
import { actionOf } from '../../controls/bindings.ts';
import { hasModifier } from '../parts/keys.ts';
import { isComposing } from '../parts/text-box.tsx';
import { useRoom } from '../room/context.ts';
import { netGraphShown } from './net-graph.tsx';

/** `table` is whether the scores are shown, and `box` is the chat box. */
export function useHudKeys(table: Signal<boolean>, box: RefObject<HTMLInputElement | null>): void {
  const { visit, session } = useRoom();
  useLayoutEffect(() => {
    const done = new AbortController();
    const hideTable = () => {
      table.value = false;
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.defaultPrevented || hasModifier(event) || isComposing(event)) return;
      if (document.querySelector('dialog[open]')) return;
      // While a button or a text box has the focus, keys go to it.
      const free = document.activeElement === document.body;
      const emote = Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1;
      if (event.key === 'F3') netGraphShown.value = !netGraphShown.value;
      else if (event.key === 'Escape' && !free) (document.activeElement as HTMLElement | null)?.blur();
      else if (!free) return;
      else if (event.key === 'Escape') visit.dialog.value = 'menu';
      else if (event.key === 'Tab' && !event.shiftKey) table.value = true;
      else if (event.repeat) return;
      else if (event.key === 'Enter') box.current?.focus();
      else if (emote >= 0 && emote < EMOTES && !actionOf(event.code))
        session.command('emote', 0, String(emote));
      else return;
      event.preventDefault();
    };
    addEventListener('keydown', onKey, done);
    addEventListener('keyup', (event) => event.key === 'Tab' && hideTable(), done);
    addEventListener('blur', hideTable, done);
    // The arena prevents a touch's default action, so the browser would leave the focus in the chat box.
    const onPointer = ({ target }: PointerEvent) => {
      if (target instanceof Element && target.closest('#stage')) box.current?.blur();
    };
    addEventListener('pointerdown', onPointer, { signal: done.signal, capture: true });
    return () => done.abort();
  }, [session]);
}
