// Everything that lies over the arena during a round. It lets the pointer through, except at its buttons.

import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { muted } from '../../audio/volumes.ts';
import { inputDevice } from '../devices.ts';
import { Icon, type IconName } from '../parts/icon.tsx';
import { keepFocus } from '../parts/text-box.tsx';
import { SeatButton } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { Abilities, Statuses } from './abilities.tsx';
import { Callout } from './callout.tsx';
import { Clock } from './clock.tsx';
import { HintLine } from './hint-line.tsx';
import { HousePanels } from './house-panels.tsx';
import { useHudKeys } from './keys.ts';
import { NetGraph, netGraphShown } from './net-graph.tsx';
import { Leaders, ScoreTable } from './scores.tsx';
import { SpectatorBar } from './spectator-bar.tsx';
import { FeedLines, Talk } from './talk.tsx';
import './hud.css';

export function Hud() {
  const { visit, session, you } = useRoom();
  const table = useSignal(false);
  const box = useRef<HTMLInputElement>(null);
  const toggleTable = () => {
    table.value = !table.value;
  };
  const openMenu = () => {
    visit.sheet.value = 'menu';
  };

  useHudKeys(table, box);

  return (
    <main class={`hud by-${inputDevice.value}`}>
      <h1 class="unseen">The round</h1>
      <Clock />
      <Leaders onPress={toggleTable} />
      <HousePanels of={session.panels} />
      <div class="hud-news">
        <FeedLines />
        <Talk box={box} />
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
