// The controller's page outside its room: the way in, and why the player is out.

import { useErrorBoundary } from 'preact/hooks';
import { Reason } from '../../../shared/protocol/protocol.ts';
import { t } from '../i18n/index.ts';
import { LanguagePicker } from '../i18n/picker.tsx';
import { serverText } from '../i18n/server.ts';
import type { Ending } from '../net/link.ts';
import { AwaitPlace } from '../pages/home/await-place.tsx';
import { NameBox } from '../pages/home/name-box.tsx';
import { Next } from '../pages/home/next-step.tsx';
import { EXPLANATIONS, UNKNOWN, UNREACHABLE } from '../pages/home/reasons.ts';
import { Broken } from '../pages/parts/broken.tsx';
import { Notice } from '../pages/parts/notice.tsx';
import type { Request } from '../pages/room/visit.ts';
import { urlOf } from '../pages/router.ts';
import { code, enter, visit } from './entry.ts';
import { FullGameLink } from './menu.tsx';
import { Room } from './room.tsx';

export function App() {
  const [error] = useErrorBoundary(console.error);
  return error ? <Broken /> : <Screen />;
}

function Screen() {
  const current = visit.value;
  if (!current) return <Join />;
  const { session, request } = current;
  const [why, you, roster] = [current.refusal.value, current.you.value, session.roster.value];
  const { after, ...afresh } = request;
  const shown = why ?? (session.welcome.value ? null : after);
  if (shown) return <Refusal why={shown} request={afresh} />;
  if (!you || !roster || current.readout.phase.value === null)
    return <Notice title={t('Finding your seat…')} mood="calm" />;
  return <Room visit={current} session={session} roster={roster} you={you} />;
}

function Join() {
  const join = () => visit.peek() || enter({ code });
  return (
    <Notice
      title={t('Room {code}', { code })}
      mood="happy"
      text={t('This is your controller. The game is on the shared screen.')}
    >
      <NameBox onEnter={join} />
      <button type="button" class="button primary big" onClick={join}>
        {t('Join')}
      </button>
      <div class="row wrap notice-links">
        <FullGameLink class="small bare" />
        <LanguagePicker compact />
      </div>
    </Notice>
  );
}

function Refusal({ why, request }: { why: Ending; request: Request }) {
  const home = (
    <a class="button" href={urlOf('')}>
      {t('Home')}
    </a>
  );
  const goodbye = why === 'unreachable' ? null : why;
  const said = goodbye && <bdi>{serverText(goodbye)}</bdi>;
  const reason = goodbye?.reason;
  if (reason === Reason.NoSuchRoom) {
    return (
      <Notice title={t(UNKNOWN.title)} text={said}>
        {home}
      </Notice>
    );
  }
  const { title, advice, next } = reason === undefined ? UNREACHABLE : (EXPLANATIONS[reason] ?? UNKNOWN);
  // A controller is of no use in another room, or to a spectator. Whoever has left or was kicked may come back.
  const step = next === 'watch' ? 'retry' : next === 'elsewhere' ? 'return' : next;
  const final = goodbye?.everywhere || reason === Reason.Banned || reason === Reason.RoomClosed;
  const text =
    next === 'watch' ? (
      t('Ask the host to add a seat.')
    ) : (
      <>
        {said} {advice && t(advice)}
      </>
    );
  return (
    <Notice title={t(title)} text={text}>
      <AwaitPlace why={why} again={(after) => visit.peek()?.refusal.peek() && enter({ ...request, after })} />
      {!final && <Next step={step} request={request} enter={enter} />}
      {home}
    </Notice>
  );
}
