// Exporting a profile, signing out of it and deleting it.

import { formatDate, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import type { Profile } from '../api.gen.ts';
import { name, suggestName } from '../identity.ts';
import { announce } from '../parts/announcer.tsx';
import { urlOf } from '../router.ts';
import { ConfirmButton } from './confirm-button.tsx';
import type { ProfileProps } from './profile.tsx';
import { forgetRecoveryCode, Recovery } from './recovery.tsx';

export function ProfileData(props: ProfileProps) {
  // A download that is refused tells the page nothing, so this finds out whether the tab is stale.
  const checkProfile = () => props.request('GET', '').catch(() => {});
  return (
    <div class="profile-data">
      <Recovery {...props} />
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
    forgetRecoveryCode();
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
