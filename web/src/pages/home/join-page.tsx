import { useSignal } from '@preact/signals';
import { t } from '../../i18n/index.ts';
import { LanguagePicker } from '../../i18n/picker.tsx';
import { Trans } from '../../i18n/trans.tsx';
import { Link } from '../parts/link.tsx';
import { Notice } from '../parts/notice.tsx';
import { Invitation } from '../reserve/lazy.tsx';
import { enter, visit } from '../room/entry.ts';
import { hostKeyFor } from '../room/host-key.ts';
import { seat } from '../room/seat.ts';
import { NameBox } from './name-box.tsx';
import { NoSuchRoom } from './no-such-room.tsx';
import { useRoomExists } from './room-exists.ts';

/** The page that an invite link opens: it asks for a name, and joins the room. */
export function JoinPage({ code }: { code: string }) {
  const reserved = useSignal(false);
  const exists = useRoomExists(code, reserved);
  const busy = visit.value !== null;
  if (busy && visit.value?.code !== code) return <Notice title={t('Finding a room…')} mood="calm" />;
  if (visit.value?.request.screen) return <Notice title={t('Finding the room…')} mood="calm" />;
  if (busy && seat.value?.code === code) return <Notice title={t('Finding your seat…')} mood="calm" />;
  if (exists === 'asking') return <Notice title={t('Finding the room…')} mood="calm" />;
  if (exists === 'no') return <NoSuchRoom code={code} />;
  const join = () => busy || enter({ code });
  const shownCode = (
    <b class="join-code" dir="ltr" translate={false}>
      {code}
    </b>
  );
  return (
    <Notice
      title={exists === 'yes' ? t('You’re invited!') : t('Join a room')}
      mood={exists === 'yes' ? 'happy' : 'calm'}
      text={
        exists === 'yes' ? (
          <Trans id="A game of Glimwick, in room {code}" values={{ code: shownCode }} />
        ) : (
          <Trans id="The server has not said whether there is a room {code}" values={{ code: shownCode }} />
        )
      }
    >
      {reserved.value && <Invitation code={code} titled />}
      {hostKeyFor(code) && <p>{t('You have the host’s link to this room.')}</p>}
      <NameBox onEnter={join} />
      <button type="button" class="button primary big" onClick={join}>
        {busy && <span class="spinner" />}
        {t('Join')}
      </button>
      <div class="row wrap notice-links">
        <button type="button" class="button small bare" onClick={() => busy || enter({ code, watch: true })}>
          {t('Just watch')}
        </button>
        <Link to="" class="button small bare">
          {t('Home')}
        </Link>
        <LanguagePicker compact />
      </div>
    </Notice>
  );
}
