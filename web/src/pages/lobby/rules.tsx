// The room's settings, drawn from the table of options. The host can change them, and others can read them.

import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useId } from 'preact/hooks';
import * as wire from '../../../../shared/protocol/protocol.ts';
import { msgIn, t } from '../../i18n/index.ts';
import { titleText } from '../../i18n/server.ts';
import { CupSetup } from '../cup/setup.tsx';
import { gameName } from '../game-text.ts';
import { Choice, Slider, Switch } from '../parts/fields.tsx';
import { Icon } from '../parts/icon.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { CommandButton, DialogButton, LockButton } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import type { Option, Section as SectionName, Unit } from '../room/option.ts';
import { OPTIONS } from '../room/options.gen.ts';
import { chosenGame, UNIT_TEXTS } from '../room/round-rules.ts';
import { Games } from './games.tsx';
import { HouseRules } from './house-rules.tsx';
import { MapChoice } from './map-choice.tsx';
import { useSetting } from './use-setting.ts';

const STEPS: Partial<Record<Unit, number>> = { percent: 10, seconds: 15 };

export function Rules() {
  const { hosting, visit, roster } = useRoom();
  const inLobby = visit.readout.phase.value === wire.Phase.Lobby;
  return (
    <fieldset class="fields" disabled={!hosting}>
      {!hosting && (
        <p class="quiet">
          {roster.hosted
            ? t('The host chooses these.')
            : t('This room has no host, so these stay as they are.')}
        </p>
      )}
      {!inLobby && roster.hosted && (
        <p class="quiet">{t('Changes to the rules take effect with the next round.')}</p>
      )}

      {(hosting || roster.settings.classroom) && <Section name="preset" />}
      {hosting && (
        <small class="quiet">
          {roster.settings.classroom
            ? t(
                'P pauses everybody. Turning this off brings back the settings from before, and the names that people typed.',
              )
            : t('32 seats, emotes in place of chat, names that you approve, and no profiles.')}
        </small>
      )}
      <CupSetup />
      {!roster.settings.cupRounds && <Games />}
      {!hosting && <HouseRules />}
      <h2>{t('The round')}</h2>
      <Section name="round" />
      {hosting && <HouseRules />}

      <h2>{t('The room')}</h2>
      <Section name="room" />
      {hosting && <LockButton class="small" />}
      {hosting && (
        <DialogButton dialog="kept" icon="download" class="small">
          {t('Kept settings')}
        </DialogButton>
      )}

      {/* translators: The heading of the options that change speed, damage and the like. */}
      <h2>{t(msgIn('room options', 'Mischief'))}</h2>
      <Section name="mischief" />
    </fieldset>
  );
}

function Section({ name }: { name: SectionName }) {
  const { roster } = useRoom();
  // One control sets both the layout and the map, and a cup's playlist takes its place.
  const shown = OPTIONS.filter(
    ({ name: option, section, when }) =>
      section === name &&
      !(roster.settings.cupRounds && option === 'layout') &&
      option !== 'map' &&
      (!when || roster.settings[when.name] === when.is),
  );
  return (
    <>
      {shown.map((option) => (
        <Lockable key={option.name} name={option.name === 'layout' ? 'map' : option.name}>
          <Control option={option} value={roster.settings[option.name] ?? ''} />
        </Lockable>
      ))}
    </>
  );
}

/** Disables the control of an option that the mode has set, and says why. */
function Lockable({ name, children }: { name: string; children: ComponentChildren }) {
  const game = chosenGame(useRoom().session);
  const reason = useId();
  if (!game?.needs.includes(name)) return <>{children}</>;
  return (
    <fieldset class="fields locked" disabled aria-describedby={reason}>
      {children}
      <small id={reason} class="quiet">
        {/* translators: Under a room option that cannot be changed. The game is a mode's name. */}
        <Icon name="lock" /> {t('{game} sets this', { game: gameName(game.info) })}
      </small>
    </fieldset>
  );
}

interface ControlProps<Is extends Option['is'], Value> {
  option: Option & { is: Is };
  value: Value;
}

/** The control for an option's type. Only the host sees text boxes. */
function Control({ option, value }: ControlProps<Option['is'], number | boolean | string>) {
  const { hosting, roster } = useRoom();
  if (option.name === 'password') return hosting && <Password label={t(option.label)} />;
  if (option.name === 'layout') return <MapChoice />;
  switch (option.is) {
    case 'choice':
      return <ChoiceOption option={option} value={Number(value)} />;
    case 'number':
      return <NumberOption option={option} value={Number(value)} />;
    case 'switch':
      return <SwitchOption option={option} value={Boolean(value)} />;
    case 'text':
      return (
        hosting && (
          <TextOption option={option} value={option.name === 'title' ? titleText(roster) : String(value)} />
        )
      );
  }
}

function ChoiceOption({ option: { name, label, choices }, value }: ControlProps<'choice', number>) {
  const live = useSetting(name, value, (index) => choices[index]?.name ?? '');
  return <Choice label={t(label)} options={choices.map((choice) => t(choice.label))} {...live} />;
}

function NumberOption({ option: { name, label, min, max, unit }, value }: ControlProps<'number', number>) {
  return (
    <Slider
      label={t(label)}
      min={min}
      max={max}
      step={STEPS[unit] ?? 1}
      show={UNIT_TEXTS[unit]}
      {...useSetting(name, value)}
    />
  );
}

function SwitchOption({ option: { name, label }, value }: ControlProps<'switch', boolean>) {
  return <Switch label={t(label)} {...useSetting(name, value)} />;
}

function TextOption({ option: { name, label, maxBytes }, value }: ControlProps<'text', string>) {
  const { session } = useRoom();
  const text = useSignal(value);
  const id = useId();
  useEffect(() => {
    text.value = value;
  }, [value]);
  const save = () => text.value !== value && session.command('set', 0, `${name} ${text.value}`);
  const undoOnEscape = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || text.value === value) return;
    event.preventDefault();
    text.value = value;
  };
  return (
    <div class="field phrase">
      <label for={id}>{t(label)}</label>
      <TextBox
        id={id}
        // translators: An example of a room's title. Any cheerful one will do.
        {...(name === 'title' && {
          placeholder: t('Friday night lights'),
          characters: wire.MAX_TITLE_LENGTH,
        })}
        text={text}
        bytes={Math.min(maxBytes, wire.MAX_TEXT_BYTES - `${name} `.length)}
        onEnter={save}
        onBlur={save}
        onKey={undoOnEscape}
      />
    </div>
  );
}

/**
 * The server never sends a password back, so the box is empty but for what is being typed. Half a password
 * would shut everybody out, so only Enter and Save set one.
 */
function Password({ label }: { label: string }) {
  const { session, roster } = useRoom();
  const isSet = roster.settings.password;
  const text = useSignal('');
  const id = useId();
  const save = () => {
    if (text.value) session.command('set', 0, `password ${text.value}`);
    text.value = '';
  };
  const undoOnEscape = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || !text.value) return;
    event.preventDefault();
    text.value = '';
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="row">
        <TextBox
          id={id}
          placeholder={isSet ? '••••••' : t('None')}
          autoCapitalize="none"
          text={text}
          bytes={wire.MAX_PASSWORD_BYTES}
          onEnter={save}
          onKey={undoOnEscape}
        />
        {text.value && (
          <button type="button" class="button small primary" onClick={save}>
            {t('Save')}
          </button>
        )}
        {isSet && !text.value && (
          // untranslated: the option's name in the command
          <CommandButton verb="set" text="password" class="small" stays>
            {t('Remove')}
          </CommandButton>
        )}
      </div>
    </div>
  );
}
