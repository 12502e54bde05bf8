import { useId } from 'preact/hooks';
import { LOOK_NAMES } from '../../render/palette.ts';
import type { Profile } from '../api.gen.ts';
import { api } from '../api.ts';
import { name } from '../identity.ts';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { Portrait } from '../parts/who.tsx';
import { History } from './history.tsx';
import { LevelBar } from './level-bar.tsx';
import { ProfileData } from './profile-data.tsx';
import { useRecord } from './records.ts';
import { LoadingOrFailed } from './states.tsx';
import './profile.css';

export interface ProfileProps {
  profile: Profile;
  /** Called with the updated profile that the server returns after a change. */
  onChange: (profile: Profile) => void;
}

export function OwnProfile() {
  const { state, retry } = useRecord<Profile>('profile');
  if (state.value.is !== 'here') return <LoadingOrFailed state={state.value} retry={retry} />;
  const profile = state.value.reply;
  const show = (reply: Profile) => {
    state.value = { is: 'here', reply };
  };
  return (
    <>
      <Summary profile={profile} />
      <Looks profile={profile} onChange={show} />
      <History results={profile.history} />
      <ProfileData profile={profile} onChange={show} />
    </>
  );
}

function Summary({ profile }: { profile: Profile }) {
  const figures = [
    ['Rounds', profile.rounds],
    ['Wins', profile.wins],
    ['Best score', profile.bestScore],
    ['Banked', profile.banked],
    ['Stolen', profile.stolen],
    ['Moths', profile.moths],
  ] as const;
  return (
    <section class="panel profile-summary">
      <Portrait who={{ slot: 0, team: 0, look: profile.look }} mood="happy" />
      <div class="profile-level">
        <div class="row">
          <h2 class="grow">
            <bdi translate={false}>{profile.name || name.value}</bdi>
          </h2>
          <Link to="leaderboard" class="button small">
            <Icon name="trophy" />
            <span class="wide-only">Leaderboard</span>
          </Link>
        </div>
        <LevelBar {...profile} />
      </div>
      <dl class="profile-figures">
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt class="quiet">{label}</dt>
            <dd>{figure.toLocaleString()}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Looks({ profile, onChange }: ProfileProps) {
  const heading = useId();
  const { problem, run } = useRequest();
  const choose = (look: number) => run(async () => onChange(await api('profile', 'PATCH', { look })));
  return (
    <section class="panel stack" aria-labelledby={heading}>
      <div>
        <h2 id={heading}>Looks</h2>
        <p class="quiet">Levels unlock them. You wear yours from the next room on.</p>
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
            <b>{LOOK_NAMES[look]}</b>
            <small class="quiet">
              {!unlocked && <Icon name="lock" />}
              {look === profile.look ? 'Worn' : unlocked ? 'Wear' : `Level ${level}`}
            </small>
          </button>
        ))}
      </div>
      <Problem text={problem.value} />
    </section>
  );
}
