// Transferring a profile to another device, exporting it and deleting it.

import { useSignal } from '@preact/signals';
import type { ComponentChildren, RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Profile } from '../api.gen.ts';
import { api } from '../api.ts';
import { copyText } from '../clipboard.ts';
import { name, suggestName } from '../identity.ts';
import { announce } from '../parts/announcer.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { urlOf } from '../router.ts';
import { count } from '../text.ts';
import type { ProfileProps } from './profile.tsx';

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'long' });
const MAX_CODE_BYTES = 300;

export function ProfileData(props: ProfileProps) {
  return (
    <div class="profile-data">
      <section class="panel stack">
        <h2>Take it with you</h2>
        <p class="quiet">
          This profile lives in this browser. A recovery code opens it on another device, or here once the
          cookies are cleared.
        </p>
        <div class="row wrap">
          <MakeCode {...props} />
          <UseCode {...props} />
        </div>
      </section>
      <section class="panel stack">
        <h2>Your data</h2>
        <p class="quiet">
          {props.profile.expiresAt
            ? `The server keeps what this page shows, and your older rounds. Left unused, it is deleted on ${DAY.format(props.profile.expiresAt)}.`
            : 'Nothing is stored in this profile yet.'}
        </p>
        {props.profile.expiresAt > 0 && (
          <div class="row wrap">
            <a class="button" href={urlOf('api/profile/export')} download>
              Export
            </a>
            <ExportAndDelete {...props} />
          </div>
        )}
      </section>
    </div>
  );
}

interface ConfirmButtonProps {
  /** The label of the button that opens the dialog, and the dialog's title. */
  title: string;
  /** The label of the button that confirms. */
  verb: string;
  danger?: boolean;
  act: () => Promise<void>;
  /** What gets the focus when the question opens. */
  first?: RefObject<HTMLElement | null>;
  /** The dialog's content. It is given the confirm action, for a text box's Enter. */
  children: (confirm: () => void) => ComponentChildren;
}

/** A button that asks for confirmation before it acts. */
function ConfirmButton({ title, verb, danger, act, first, children }: ConfirmButtonProps) {
  const open = useSignal(false);
  const { busy, problem, run } = useRequest();
  const show = (shown: boolean) => {
    open.value = shown;
    problem.value = '';
  };
  useEffect(() => first?.current?.focus(), [open.value]);
  const confirm = () => run(() => act().then(() => show(false)));
  return (
    <>
      <button type="button" class={danger ? 'button danger' : 'button'} onClick={() => show(true)}>
        {title}
      </button>
      {open.value && (
        <Dialog title={title} onClose={() => show(false)}>
          <div class="stack" aria-busy={busy}>
            {children(confirm)}
            <Problem text={problem.value} />
            <button type="button" class={danger ? 'button danger' : 'button primary'} onClick={confirm}>
              {busy.value && <span class="spinner" />}
              {verb}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function MakeCode({ profile, onChange }: ProfileProps) {
  const code = useSignal('');
  const make = async () => {
    code.value = (await api<{ code: string }>('profile/recovery-code', 'POST')).code;
    // The code is shown only once, so it must not be lost to a second request that fails.
    api<Profile>('profile').then(onChange, () => {});
  };
  const forget = () => {
    code.value = '';
  };
  return (
    <>
      <ConfirmButton title="Get a code" verb="Make my code" act={make}>
        {() => (
          <p>
            Whoever has the code has your profile, so keep it to yourself.{' '}
            {profile.recoverable && <b>Your earlier code will stop working.</b>}
          </p>
        )}
      </ConfirmButton>
      {code.value && <CodeShown code={code.value} onClose={forget} />}
    </>
  );
}

function CodeShown({ code, onClose }: { code: string; onClose: () => void }) {
  const shown = useRef<HTMLParagraphElement>(null);
  const outcome = useSignal('');
  const copy = async () => {
    outcome.value = (await copyText(shown.current as HTMLElement)) ? 'Copied!' : 'Copy it by hand';
  };
  return (
    <Dialog title="Your recovery code" onClose={onClose}>
      <div class="stack">
        <p ref={shown} class="recovery-code">
          {code}
        </p>
        <p class="quiet">
          Write it down now: it cannot be shown again. On the other device, open your profile and choose
          “Enter a code”.
        </p>
        <button type="button" class="button primary" aria-live="polite" onClick={copy}>
          {outcome.value || 'Copy'}
        </button>
      </div>
    </Dialog>
  );
}

function UseCode({ profile, onChange }: ProfileProps) {
  const code = useSignal('');
  const box = useRef<HTMLInputElement>(null);
  const recover = async () => {
    const recovered = await api<Profile>('profile/recover', 'POST', { code: code.value });
    code.value = '';
    name.value = recovered.name || name.value;
    onChange(recovered);
    announce('Your profile is on this device now.');
    scrollTo(0, 0);
  };
  return (
    <ConfirmButton title="Enter a code" verb="Recover" act={recover} first={box}>
      {(confirm) => (
        <>
          <TextBox
            aria-label="Recovery code"
            placeholder="XXXXX-XXXXX-XXXXX-XXXXX"
            autoCapitalize="characters"
            enterKeyHint="go"
            text={code}
            box={box}
            bytes={MAX_CODE_BYTES}
            onEnter={confirm}
          />
          {profile.rounds > 0 && (
            <p>
              It takes the place of this browser’s profile, which has {count(profile.rounds, 'round')}.{' '}
              {!profile.recoverable && <b>To keep that one too, get a code for it first.</b>}
            </p>
          )}
        </>
      )}
    </ConfirmButton>
  );
}

function ExportAndDelete({ profile, onChange }: ProfileProps) {
  const part = async (path: string, method: string, news: string) => {
    const empty = await api<Profile>(path, method);
    name.value = suggestName();
    onChange(empty);
    announce(news);
    scrollTo(0, 0);
  };
  return (
    <>
      {profile.recoverable && (
        <ConfirmButton
          title="Sign out"
          verb="Sign out here"
          act={() => part('profile/sign-out', 'POST', 'You are signed out.')}
        >
          {() => <p>This browser gets an empty profile. You will need your recovery code to come back.</p>}
        </ConfirmButton>
      )}
      <ConfirmButton
        title="Delete profile"
        verb="Delete for good"
        danger
        act={() => part('profile', 'DELETE', 'Your profile is deleted.')}
      >
        {() => (
          <p>
            Your level, looks, rounds and places on the leaderboard go, on every device. This cannot be
            undone.
          </p>
        )}
      </ConfirmButton>
    </>
  );
}
