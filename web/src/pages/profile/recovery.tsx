// Taking a profile to another device, by a recovery code.

import { signal, useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { name } from '../identity.ts';
import { announce } from '../parts/announcer.tsx';
import { copyLabel, useCopy } from '../parts/copy.ts';
import { Dialog } from '../parts/dialog.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { ConfirmButton } from './confirm-button.tsx';
import type { ProfileProps } from './profile.tsx';

const MAX_CODE_BYTES = 300;

/** The newest recovery code. The server cannot show it again, so the tab keeps it until the player says that they have. */
const made = signal<{ profile: string; code: string } | null>(null);
/** True while it is in its dialog. Once that is closed, it stays on the page. */
const codeIsNew = signal(false);

export function forgetRecoveryCode(): void {
  made.value = null;
}

export function Recovery(props: ProfileProps) {
  return (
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
