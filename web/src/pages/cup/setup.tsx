import { t } from '../../i18n/index.ts';
import { useSetting } from '../lobby/use-setting.ts';
import { useRoom } from '../room/context.ts';
import { CupPlaylist, CupRounds, CupTable } from './lazy.tsx';
import { CupLength } from './length.tsx';

/** The cup's part of a room's settings: what is planned, or how the one that is on stands. */
export function CupSetup() {
  const { session, roster, hosting, you } = useRoom();
  const [cup, rounds] = [session.cup.value, roster.settings.cupRounds ?? 0];
  const live = useSetting('cupRounds', rounds);
  if (!hosting && !rounds) return null;
  return (
    <>
      {/* translators: A series of rounds with one champion. */}
      <h2>{t('Cup')}</h2>
      {cup && !cup.finished ? (
        <>
          <CupRounds cup={cup} games={session.games.value} />
          {cup.counted > 0 && <CupTable cup={cup} you={you.id} />}
        </>
      ) : (
        <>
          <CupLength {...live} />
          {rounds > 0 && <CupPlaylist />}
        </>
      )}
    </>
  );
}
