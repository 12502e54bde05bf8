// Everything that lies over the arena during a round. It lets the pointer through, except at its buttons.

import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { EMOTES } from '../../../../shared/protocol/protocol.ts';
import { muted } from '../../audio/volumes.ts';
import { actionOf } from '../../controls/bindings.ts';
import { inputDevice } from '../devices.ts';
import { Icon, type IconName } from '../parts/icon.tsx';
import { isComposing, keepFocus } from '../parts/text-box.tsx';
import { SeatButton } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { Abilities, Statuses } from './abilities.tsx';
import { Callout } from './callout.tsx';
import { Clock } from './clock.tsx';
import { HintLine } from './hint-line.tsx';
import { HousePanels } from './house-panels.tsx';
import { NetGraph, netGraphShown } from './net-graph.tsx';
import { Leaders, ScoreTable } from './scores.tsx';
import { SpectatorBar } from './spectator-bar.tsx';
import { FeedLines, Talk } from './talk.tsx';
import './hud.css';

export function Hud() {
  const { visit, session, you } = useRoom();
  const table = useSignal(false);
  const talking = useSignal(visit.draft.peek() !== '');
  const box = useRef<HTMLInputElement>(null);
  const toggleTable = () => {
    table.value = !table.value;
  };
  const openMenu = () => {
    visit.sheet.value = 'menu';
  };

  useLayoutEffect(() => {
    const done = new AbortController();
    const hideTable = () => {
      table.value = false;
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isComposing(event))
        return;
      if (document.querySelector('dialog[open]')) return;
      // While a button or a box has the focus, the keys are its own.
      const free = document.activeElement === document.body;
      const emote = Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1;
      if (event.key === 'F3') netGraphShown.value = !netGraphShown.value;
      else if (event.key === 'Escape' && !free) (document.activeElement as HTMLElement | null)?.blur();
      else if (!free) return;
      else if (event.key === 'Escape') openMenu();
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
    // The arena keeps touches to itself, so the browser would leave the focus in the chat box.
    const onPointer = ({ target }: PointerEvent) => {
      if (target instanceof Element && target.closest('#stage')) box.current?.blur();
    };
    addEventListener('pointerdown', onPointer, { signal: done.signal, capture: true });
    return () => done.abort();
  }, [session]);

  return (
    <main class={`hud by-${inputDevice.value}`}>
      <h1 class="unseen">The round</h1>
      <Clock />
      <Leaders onPress={toggleTable} />
      <HousePanels of={session.panels} />
      <div class="hud-news">
        <FeedLines />
        <Talk box={box} talking={talking} />
      </div>
      <Callout />
      <div class="hud-advice">
        <HintLine />
        <Statuses />
      </div>
      {you.seated ? (
        <Abilities />
      ) : (
        <SpectatorBar>
          <SeatButton class="primary" />
        </SpectatorBar>
      )}
      <div class="hud-tools">
        <Tool
          label={muted.value ? 'Sound on' : 'Sound off'}
          icon={muted.value ? 'silent' : 'sound'}
          onClick={() => {
            muted.value = !muted.value;
          }}
        />
        <Tool label="Talk" icon="chat" onClick={() => box.current?.focus()} />
        <Tool label="Menu" icon="menu" onClick={openMenu} />
      </div>
      {netGraphShown.value && <NetGraph />}
      {table.value && <ScoreTable onPress={toggleTable} />}
    </main>
  );
}

function Tool({ label, icon, onClick }: { label: string; icon: IconName; onClick: () => void }) {
  return (
    <button
      type="button"
      class={`glass tool ${icon}-tool`}
      aria-label={label}
      title={label}
      onMouseDown={keepFocus}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
