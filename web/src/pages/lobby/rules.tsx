// The room's settings: live for the host, and the same to look at for everybody else.

import { useSignal } from '@preact/signals';
import { useEffect, useId } from 'preact/hooks';
import * as wire from '../../../../shared/protocol/protocol.ts';
import { Choice, percent, Slider, type SliderProps, Switch } from '../parts/fields.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { CommandButton, LockButton } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { clockText } from '../text.ts';
import { HouseRules } from './house-rules.tsx';
import { LayoutPreview } from './layout-preview.tsx';
import { useLive } from './live.ts';

/** The names of the settings that hold a T. */
type Named<T> = { [K in keyof wire.Settings]: wire.Settings[K] extends T ? K : never }[keyof wire.Settings];

export function Rules() {
  const { roster, hosting, visit } = useRoom();
  const { settings } = roster;
  const inLobby = visit.readout.phase.value === wire.Phase.Lobby;
  const modifier = { step: 10, show: percent, max: wire.MAX_MODIFIER };
  return (
    <fieldset class="fields" disabled={!hosting}>
      {!hosting && <p class="quiet">The host chooses these.</p>}
      {!inLobby && <p class="quiet">Changes to the rules take effect with the next round.</p>}

      {!hosting && <HouseRules />}
      <h2>The round</h2>
      <Pick name="mode" label="Mode" of={wire.Mode} options={['Free for all', 'Teams']} />
      {settings.mode === wire.Mode.Teams && (
        <Range name="teams" label="How many" min={wire.MIN_TEAMS} max={wire.MAX_TEAMS} />
      )}
      <Pick name="layout" label="Layout" of={wire.Layout} />
      {inLobby && <LayoutPreview />}
      <Range
        name="roundSeconds"
        label="Length"
        min={wire.MIN_ROUND_SECONDS}
        max={wire.MAX_ROUND_SECONDS}
        step={15}
        show={clockText}
      />
      <Range
        name="bots"
        label="Bots fill to"
        min={0}
        max={wire.MAX_SEATS}
        show={(bots) => String(bots || 'Off')}
      />
      <Pick name="botSkill" label="Bot skill" of={wire.Skill} />
      <Pick name="moths" label="Moths" of={wire.Amount} />
      <Pick name="weather" label="Weather" of={wire.Amount} />

      {hosting && <HouseRules />}

      <h2>The room</h2>
      {hosting && <Title />}
      <Range name="seats" label="Seats" min={wire.MIN_SEATS} max={wire.MAX_SEATS} />
      <Toggle name="public" label="Public: listed on the home page" />
      <Toggle name="chat" label="Allow typed messages" />
      {hosting && <Password />}
      {hosting && <LockButton class="small" />}

      <h2>Mischief</h2>
      <Range name="speed" label="Speed" {...modifier} min={wire.MIN_SPEED} max={wire.MAX_SPEED} />
      <Range name="damage" label="Damage" {...modifier} min={0} />
      <Range name="knockback" label="Knockback" {...modifier} min={0} />
      <Range name="density" label="Sparks" {...modifier} min={wire.MIN_DENSITY} />
    </fieldset>
  );
}

/** A setting that is one of the protocol's enums, which a command spells by name. */
function Pick(props: { name: Named<number>; label: string; of: Record<string, number>; options?: string[] }) {
  const names = Object.keys(props.of);
  const actual: number = useRoom().roster.settings[props.name];
  const live = useLive(props.name, actual, (index) => names[index]?.toLowerCase() ?? '');
  return <Choice label={props.label} options={props.options ?? names} {...live} />;
}

function Range({ name, ...slider }: { name: Named<number> } & Omit<SliderProps, 'value' | 'onChange'>) {
  return <Slider {...slider} {...useLive<number>(name, useRoom().roster.settings[name])} />;
}

function Toggle({ name, label }: { name: Named<boolean>; label: string }) {
  return <Switch label={label} {...useLive(name, useRoom().roster.settings[name])} />;
}

function Title() {
  const { session, roster } = useRoom();
  const { title } = roster.settings;
  const text = useSignal(title);
  const id = useId();
  useEffect(() => {
    text.value = title;
  }, [title]);
  const save = () => text.value !== title && session.command('set', 0, `title ${text.value}`);
  return (
    <div class="field">
      <label for={id}>Title</label>
      <TextBox
        id={id}
        placeholder="Friday night lights"
        text={text}
        characters={wire.MAX_TITLE_LENGTH}
        bytes={wire.MAX_TEXT_BYTES - 'title '.length}
        onEnter={save}
        onBlur={save}
      />
    </div>
  );
}

/** The server never sends a password back, so the box is empty but for what is being typed. */
function Password() {
  const { session, roster } = useRoom();
  const isSet = roster.settings.password;
  const text = useSignal('');
  const id = useId();
  const save = () => {
    if (text.value) session.command('set', 0, `password ${text.value}`);
    text.value = '';
  };
  return (
    <div class="field">
      <label for={id}>Password</label>
      <div class="row">
        <TextBox
          id={id}
          placeholder={isSet ? '••••••' : 'None'}
          autoCapitalize="none"
          text={text}
          bytes={wire.MAX_PASSWORD_BYTES}
          onEnter={save}
          onBlur={save}
        />
        {isSet && (
          <CommandButton verb="set" text="password" class="small">
            Remove
          </CommandButton>
        )}
      </div>
    </div>
  );
}
