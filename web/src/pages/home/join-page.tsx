import { Link } from '../parts/link.tsx';
import { Notice } from '../parts/notice.tsx';
import { enter, visit } from '../room/entry.ts';
import { seat } from '../room/seat.ts';
import { NameBox } from './name-box.tsx';
import { NoSuchRoom } from './no-such-room.tsx';
import { useRoomExists } from './room-exists.ts';

/** The page that an invite link opens: it asks for a name, and joins the room. */
export function JoinPage({ code }: { code: string }) {
  const exists = useRoomExists(code);
  const busy = visit.value !== null;
  if (busy && visit.value?.code !== code) return <Notice title="Finding a room…" mood="calm" />;
  if (busy && seat.value?.code === code) return <Notice title="Finding your seat…" mood="calm" />;
  if (exists === 'asking') return <Notice title="Finding the room…" mood="calm" />;
  if (exists === 'no') return <NoSuchRoom code={code} />;
  const join = () => busy || enter({ code });
  return (
    <Notice
      title={exists === 'yes' ? 'You’re invited!' : 'Join a room'}
      mood={exists === 'yes' ? 'happy' : 'calm'}
      text={
        <>
          {exists === 'yes'
            ? 'A game of Glimwick, in room'
            : 'The server has not said whether there is a room'}{' '}
          <b class="join-code" translate={false}>
            {code}
          </b>
        </>
      }
    >
      <NameBox onEnter={join} />
      <button type="button" class="button primary big" onClick={join}>
        {busy && <span class="spinner" />}
        Join
      </button>
      <div class="row notice-links">
        <button type="button" class="button small bare" onClick={() => busy || enter({ code, watch: true })}>
          Just watch
        </button>
        <Link to="" class="button small bare">
          Home
        </Link>
      </div>
    </Notice>
  );
}
