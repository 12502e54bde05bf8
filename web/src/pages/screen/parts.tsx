// What all of a shared screen's phases show.

import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import type { Member } from '../../../../shared/protocol/protocol.ts';
import { muted } from '../../audio/volumes.ts';
import { t } from '../../i18n/index.ts';
import { toggleFullScreen } from '../display.ts';
import { PauseTool } from '../host/pause.tsx';
import { MenuTool, SoundTool, Tool } from '../hud/tools.tsx';
import { useInRound } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { QrCode } from '../room/qr-code.tsx';
import { INVITE_KEY, inviteLink } from '../served.ts';
import type { LocalPlayers } from './local-players.ts';

/** Makes all of the page's text grow with the screen, for as long as the component is shown. */
export function useTelevision(): void {
  useLayoutEffect(() => {
    const { classList } = document.documentElement;
    classList.add('television');
    return () => classList.remove('television');
  }, []);
}

/** The link that makes a phone a controller. */
export function ControllerCode() {
  // untranslated: an address
  return <QrCode text={inviteLink(`r/${useRoom().code}/controller`)} />;
}

/** Says how a QR code differs from the address beside it, on a private server. */
export function ScanWarning() {
  if (!INVITE_KEY) return null;
  return (
    <p class="quiet">{t('Scanning lets people into this private server. Typing needs its password.')}</p>
  );
}

export function RoomCode() {
  return (
    <bdi class="tv-code" dir="ltr" translate={false}>
      {useRoom().code}
    </bdi>
  );
}

export function Tools() {
  const { hosting } = useRoom();
  const inRound = useInRound();
  return (
    <div class="tv-tools row">
      <SoundHint />
      {hosting && inRound && <PauseTool />}
      <SoundTool />
      <FullScreenTool />
      <MenuTool />
    </div>
  );
}

export function FullScreenTool() {
  return (
    document.fullscreenEnabled && <Tool label={t('Full screen')} icon="expand" onClick={toggleFullScreen} />
  );
}

/** A browser plays no sound before a click or a key, and a screen that only gamepads touch may get neither. */
function SoundHint() {
  const silent = useSignal(navigator.userActivation?.hasBeenActive === false);
  useEffect(() => {
    const done = new AbortController();
    const heard = () => {
      silent.value = false;
    };
    for (const type of ['pointerup', 'keydown']) addEventListener(type, heard, { signal: done.signal });
    return () => done.abort();
  }, []);
  return silent.value && !muted.value && <small class="quiet">{t('Click for sound')}</small>;
}

/** A gamepad's button, and what it does. */
export function Prompt({ button, children }: { button: string; children: ComponentChildren }) {
  return (
    <span class="tv-prompt">
      <kbd translate={false}>{button}</kbd> {children}
    </span>
  );
}

/** Says that nobody is steering a member's lantern, or that nobody ever does. */
export function Absence({ member, locals }: { member: Member; locals: LocalPlayers }) {
  const local = locals.players.value.find((each) => each.member.value?.id === member.id);
  if (member.bot) return <small class="quiet">{t('bot')}</small>;
  // translators: A small tag beside the name of a player whose gamepad is disconnected.
  if (local && local.unpluggedAt.value !== null) return <small class="error">{t('unplugged')}</small>;
  return member.connected ? null : <small class="error">{t('away')}</small>;
}
