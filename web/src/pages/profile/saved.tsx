// The line on the results screen that says what a round has done for the player's profile.

import { type Saved, SaveState } from '../../../../shared/protocol/protocol.ts';
import { formatList, t } from '../../i18n/index.ts';
import { LOOK_NAMES } from '../../render/palette.ts';
import { Icon } from '../parts/icon.tsx';
import { Portrait } from '../parts/who.tsx';
import { useRoom } from '../room/context.ts';
import { LevelBar } from './level-bar.tsx';
import './saved.css';

/** `earned` is the XP of the player's lantern, if they had one at the end. */
export function SavedResult({ earned }: { earned: number | undefined }) {
  const saved = useRoom().session.saved.value;
  return (
    <div class="saved" role="status">
      {saved && <Outcome saved={saved} earned={earned} />}
    </div>
  );
}

function Outcome({ saved, earned }: { saved: Saved; earned: number | undefined }) {
  const { you } = useRoom();
  if (saved.state === SaveState.Failed) return <p class="error">{t('This round could not be saved.')}</p>;
  if (saved.state !== SaveState.Done) {
    return (
      <p class="row quiet">
        <span class="spinner" />
        {saved.state === SaveState.Delayed ? t('Not saved yet. The server keeps trying.') : t('Saving…')}
      </p>
    );
  }
  const looks = formatList(saved.unlocked.flatMap((look) => LOOK_NAMES[look] ?? []).map((name) => t(name)));
  return (
    <>
      <div class="row saved-progress">
        <span class="row saved-mark">
          <Icon name="check" />
          {/* They differ for somebody who has had another lantern in the round. */}
          {saved.gained === earned ? t('Saved') : t('Saved {xp} XP', { xp: saved.gained })}
        </span>
        <LevelBar level={saved.level} levelXp={saved.levelXP} levelCost={saved.levelCost} />
      </div>
      {saved.level > saved.levelBefore && (
        <p class="row level-up">
          {looks && <Portrait who={{ ...you, look: saved.unlocked.at(-1) }} mood="happy" />}
          <span>
            <b>{t('Level up!')}</b> {looks && t('New look in your profile: {looks}.', { looks })}
          </span>
        </p>
      )}
    </>
  );
}
