import { Reason } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import type { Ending } from '../../net/link.ts';
import { Notice } from '../parts/notice.tsx';
import { enter, leave } from '../room/entry.ts';
import type { Visit } from '../room/visit.ts';
import { AwaitPlace } from './await-place.tsx';
import { Next } from './next-step.tsx';
import { NoSuchRoom } from './no-such-room.tsx';
import { EXPLANATIONS, UNKNOWN, UNREACHABLE } from './reasons.ts';

/** Why the player is not in the room, and what to do now. */
export function Refusal({ visit, why }: { visit: Visit; why: Ending }) {
  const reason = why === 'unreachable' ? null : why.reason;
  if (reason === Reason.NoSuchRoom) return <NoSuchRoom code={visit.code} />;
  const { title, advice, next } = reason === null ? UNREACHABLE : (EXPLANATIONS[reason] ?? UNKNOWN);
  const everywhere = why !== 'unreachable' && why.everywhere;
  return (
    <Notice
      title={t(title)}
      mood={next === 'password' || next === 'watch' || next === 'reclaim' ? 'calm' : 'hurt'}
      text={
        <>
          {why !== 'unreachable' && <bdi>{serverText(why)}</bdi>} {advice && t(advice)}
        </>
      }
    >
      <AwaitPlace why={why} again={(after) => visit.refusal.peek() && enter({ ...visit.again(), after })} />
      {!everywhere && <Next step={next} request={visit.again()} enter={enter} />}
      <button type="button" class="button" onClick={leave}>
        {t('Home')}
      </button>
    </Notice>
  );
}
