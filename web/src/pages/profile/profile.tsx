import { useSignal } from '@preact/signals';
import { useId } from 'preact/hooks';
import { formatNumber, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { LOOK_NAMES } from '../../render/palette.ts';
import type { Profile } from '../api.gen.ts';
import { api } from '../api.ts';
import { name } from '../identity.ts';
import { useFetched } from '../parts/fetched.ts';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { LoadingOrFailed } from '../parts/loading.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { Portrait } from '../parts/who.tsx';
import { History } from './history.tsx';
import { LevelBar } from './level-bar.tsx';
import { ProfileData } from './profile-data.tsx';
import './profile.css';

export interface ProfileProps {
  profile: Profile;
  /** Called with the updated profile that the server returns after a change. */
  onChange: (profile: Profile) => void;
  /** Calls a route under /api/profile about the profile that is shown, and no other. */
  request: <T = Profile>(method: string, path: string, body?: unknown) => Promise<T>;
}

const CONFLICT = 409;

export function OwnProfile() {
  const { state, retry } = useFetched<Profile>('profile');
  const stale = useSignal(false);
  if (state.value.is !== 'here') return <LoadingOrFailed state={state.value} retry={retry} />;
  const profile = state.value.reply;
  const props: ProfileProps = {
    profile,
    onChange: (reply) => {
      state.value = { is: 'here', reply };
      stale.value = false;
    },
    request: async (method, path, body) => {
      try {
        return await api(`profile${path}?id=${profile.id}`, method, body);
      } catch (error) {
        // Another tab has changed this browser's profile. Loading it closes the question about the old one.
        if ((error as Error).cause === CONFLICT) {
          stale.value = true;
          state.value = { is: 'loading' };
          retry();
          scrollTo(0, 0);
        }
        throw error;
      }
    },
  };
  return (
    <>
      {stale.value && (
        <div class="panel">
          <Problem
            text={t(
              'Nothing was done, because this browser’s profile had changed. This is the one that it has now.',
            )}
          />
        </div>
      )}
      <Summary profile={profile} />
      <Looks {...props} />
      <History results={profile.history} />
      <ProfileData {...props} />
    </>
  );
}

function Summary({ profile }: { profile: Profile }) {
  const figures = [
    [t('Rounds'), profile.rounds],
    // translators: A noun: how many rounds the player has won.
    [t('Wins'), profile.wins],
    [t('Best score'), profile.bestScore],
    // translators: Under the number of sparks that the player has banked.
    [t('Banked'), profile.banked],
    [t('Stolen'), profile.stolen],
    [t('Moths'), profile.moths],
  ] as const;
  return (
    <section class="panel profile-summary">
      <Portrait who={{ slot: 0, team: 0, look: profile.look }} mood="happy" />
      <div class="profile-level">
        <div class="row">
          <h2 class="grow one-line">
            <bdi translate={false}>{profile.name || name.value}</bdi>
          </h2>
          <Link to="leaderboard" class="button small">
            <Icon name="trophy" />
            <span class="wide-only">{t('Leaderboard')}</span>
          </Link>
        </div>
        <LevelBar {...profile} />
        <Rating rating={profile.rating} />
        {profile.boardName && (
          <p class="quiet one-line">
            <Trans
              id="On the leaderboard: {name}"
              values={{ name: <bdi translate={false}>{profile.boardName}</bdi> }}
            />
          </p>
        )}
      </div>
      <dl class="profile-figures">
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt class="quiet">{label}</dt>
            <dd>{formatNumber(figure)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** A rating whose deviation is above this still moves by a lot in each round. */
const SETTLED = 200;

function Rating({ rating }: Pick<Profile, 'rating'>) {
  if (!rating) return <p class="quiet">{t('Finish a round of Play to get a rating.')}</p>;
  const values = { rating: Math.round(rating.mean) };
  return (
    <p class="quiet">
      {rating.deviation > SETTLED ? (
        <Trans id="Rating <b>{rating}</b>, still settling. Bots in Play are matched to it." values={values} />
      ) : (
        <Trans id="Rating <b>{rating}</b>. Bots in Play are matched to it." values={values} />
      )}
    </p>
  );
}

function Looks({ profile, onChange, request }: ProfileProps) {
  const heading = useId();
  const { problem, run } = useRequest();
  const choose = (look: number) => run(async () => onChange(await request('PATCH', '', { look })));
  return (
    <section class="panel stack" aria-labelledby={heading}>
      <div>
        <h2 id={heading}>
          {/* translators: A noun: the costumes of a lantern. */}
          {t('Looks')}
        </h2>
        <p class="quiet">{t('Levels unlock them. You wear yours from the next room on.')}</p>
      </div>
      <div class="looks">
        {profile.looks.map(({ level, unlocked }, look) => (
          <button
            key={look}
            type="button"
            disabled={!unlocked}
            aria-pressed={look === profile.look}
            onClick={() => choose(look)}
          >
            <Portrait who={{ slot: 0, team: 0, look }} mood={look === profile.look ? 'happy' : 'calm'} />
            <b>{LOOK_NAMES[look] && t(LOOK_NAMES[look])}</b>
            <small class="quiet">
              {!unlocked && <Icon name="lock" />}
              {look === profile.look
                ? // translators: Under the look that the player's lantern has on. Little room.
                  t('Worn')
                : unlocked
                  ? // translators: A verb: put this look on. Little room.
                    t('Wear')
                  : t('Level {level}', { level })}
            </small>
          </button>
        ))}
      </div>
      <Problem text={problem.value} />
    </section>
  );
}
