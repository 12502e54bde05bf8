// Transferring a profile to another device, exporting it and deleting it.

import { signal, useSignal } from '@preact/signals';
import type { ComponentChildren, RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { formatDate, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import type { Profile } from '../api.gen.ts';
import { name, suggestName } from '../identity.ts';
import { announce } from '../parts/announcer.tsx';
import { copyLabel, useCopy } from '../parts/copy.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { urlOf } from '../router.ts';
import type { ProfileProps } from './profile.tsx';

const MAX_CODE_BYTES = 300;

/** The newest recovery code. The server cannot show it again, so the tab keeps it until the player says that they have. */
const made = signal<{ profile: string; code: string } | null>(null);
/** True while it is in its dialog. Once that is closed, it stays on the page. */
const codeIsNew = signal(false);

export function ProfileData(props: ProfileProps) {
  // A download that is refused tells the page nothing, so this finds out whether the tab is stale.
  const checkProfile = () => props.request('GET', '').catch(() => {});
  return (
    <div class="profile-data">
      <section class="panel stack">
        <h2>{t('Take it with you')}</h2>
        <p class="quiet">
          {t(
            'This profile lives in this browser. A recovery code opens it on another device, or here once the cookies are cleared.',
          )}
        </p>
        {made.value?.profile === props.profile.id && !codeIsNew.value && <Code code={made.value.code} />}
        <div class="row wrap">
          <MakeCode {...props} />
          <UseCode {...props} />
        </div>
      </section>
      <section class="panel stack">
        <h2>{t('Your data')}</h2>
        <p class="quiet">
          {props.profile.expiresAt
            ? t(
                'The server keeps what this page shows, and your older rounds. Left unused, it is deleted on {date}.',
                { date: formatDate(props.profile.expiresAt, { dateStyle: 'long' }) },
              )
            : t('Nothing is stored in this profile yet.')}
        </p>
        <small class="quiet">
          <Trans
            id="Profile id: {id}"
            values={{
              id: (
                <bdi dir="ltr" translate={false}>
                  {props.profile.id}
                </bdi>
              ),
            }}
          />
        </small>
        {props.profile.expiresAt > 0 && (
          <div class="row wrap">
            <a
              class="button"
              href={urlOf(`api/profile/export?id=${props.profile.id}`)}
              download
              onClick={checkProfile}
            >
              {/* translators: A verb, on a button that downloads the profile. */}
              {t('Export')}
            </a>
            <SignOutAndDelete {...props} />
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
            {/* The first click of a double click may have opened the dialog, with this button under the pointer. */}
            <button
              type="button"
              class={danger ? 'button danger' : 'button primary'}
              onClick={(click) => click.detail <= 1 && confirm()}
            >
              {busy.value && <span class="spinner" />}
              {verb}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function MakeCode({ profile, onChange, request }: ProfileProps) {
  const make = async () => {
    const { code } = await request<{ code: string }>('POST', '/recovery-code');
    made.value = { profile: profile.id, code };
    codeIsNew.value = true;
    // The code must not be lost to a second request that fails.
    request('GET', '').then(onChange, () => {});
  };
  const close = () => {
    codeIsNew.value = false;
  };
  useEffect(() => close, []);
  return (
    <>
      <ConfirmButton title={t('Get a code')} verb={t('Make my code')} act={make}>
        {() => (
          <p>
            {t('Whoever has the code has your profile, so keep it to yourself.')}{' '}
            {profile.recoverable && <b>{t('Your earlier code will stop working.')}</b>}
          </p>
        )}
      </ConfirmButton>
      {made.value && codeIsNew.value && (
        <Dialog title={t('Your recovery code')} onClose={close}>
          <Code code={made.value.code} />
        </Dialog>
      )}
    </>
  );
}

function Code({ code }: { code: string }) {
  const { source, copied, copy } = useCopy();
  const forget = (click: MouseEvent) => {
    if (click.detail <= 1) made.value = null;
  };
  return (
    <div class="stack">
      <p ref={source} class="recovery-code" dir="ltr" translate={false}>
        {code}
      </p>
      <p class="quiet">
        {t(
          'Write it down now: once you hide it, reload or close this tab, it cannot be shown again. On the other device, open your profile and choose “Enter a code”.',
        )}
      </p>
      <div class="row wrap">
        <button type="button" class="button primary" aria-live="polite" onClick={copy}>
          {copyLabel(copied.value, t('Copy'))}
        </button>
        <button type="button" class="button" onClick={forget}>
          {t('I have kept it: hide it')}
        </button>
      </div>
    </div>
  );
}

function UseCode({ profile, onChange, request }: ProfileProps) {
  const code = useSignal('');
  const box = useRef<HTMLInputElement>(null);
  const recover = async () => {
    const recovered = await request('POST', '/recover', { code: code.value });
    code.value = '';
    // The name in the box goes on the leaderboard with the next Play, so it must not be a private room's.
    name.value = recovered.boardName || recovered.name || name.value;
    onChange(recovered);
    announce(t('Your profile is on this device now.'));
    scrollTo(0, 0);
  };
  return (
    <ConfirmButton title={t('Enter a code')} verb={t('Recover')} act={recover} first={box}>
      {(confirm) => (
        <>
          <TextBox
            aria-label={t('Recovery code')}
            // untranslated: the shape of a code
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
              {t(
                'It takes the place of this browser’s profile, which has {rounds, plural, one {# round} other {# rounds}}.',
                { rounds: profile.rounds },
              )}{' '}
              {!profile.recoverable && <b>{t('To keep that one too, get a code for it first.')}</b>}
            </p>
          )}
        </>
      )}
    </ConfirmButton>
  );
}

/** Says which profile a question is about. */
function Named({ profile }: { profile: Profile }) {
  return (
    <div>
      <p class="one-line">
        <b>
          <bdi translate={false}>{profile.name || name.value}</bdi>
        </b>
      </p>
      <p class="quiet">
        {t('Level {level}, {rounds, plural, one {# round} other {# rounds}}', {
          level: profile.level,
          rounds: profile.rounds,
        })}
      </p>
    </div>
  );
}

function SignOutAndDelete({ profile, onChange, request }: ProfileProps) {
  const part = async (path: string, method: string, news: string) => {
    const empty = await request(method, path);
    made.value = null;
    name.value = suggestName();
    onChange(empty);
    announce(news);
    scrollTo(0, 0);
  };
  return (
    <>
      {profile.recoverable && (
        <ConfirmButton
          title={t('Sign out')}
          verb={t('Sign out here')}
          act={() => part('/sign-out', 'POST', t('You are signed out.'))}
        >
          {() => (
            <>
              <Named profile={profile} />
              <p>{t('This browser gets an empty profile. You will need your recovery code to come back.')}</p>
            </>
          )}
        </ConfirmButton>
      )}
      <ConfirmButton
        title={t('Delete profile')}
        verb={t('Delete for good')}
        danger
        act={() => part('', 'DELETE', t('Your profile is deleted.'))}
      >
        {() => (
          <>
            <Named profile={profile} />
            <p>
              {t(
                'Your level, looks, rounds, saved maps and places on the leaderboards go, on every device. This cannot be undone.',
              )}
            </p>
            <p class="quiet">
              {t(
                'The names that you played under stay in the replays of those rounds, until these expire. The operator keeps any ban, any open report about you, and the log of their own actions.',
              )}
            </p>
          </>
        )}
      </ConfirmButton>
    </>
  );
}
