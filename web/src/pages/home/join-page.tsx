import { Link } from '../parts/link.tsx';
import { Notice } from '../parts/notice.tsx';
import { enter, visit } from '../room/entry.ts';
import { seat } from '../room/seat.ts';
import { NameBox } from './name-box.tsx';

/** The page that an invite link opens: it asks for a name, and joins the room. */
export function JoinPage({ code }: { code: string }) {
  const busy = visit.value !== null;
  if (busy && seat.value?.code === code) {
    return <Notice title="Finding your seat…" mood="calm" />;
  }
  const join = () => busy || enter({ code });
  return (
    <Notice
      title="You’re invited!"
      mood="happy"
      text={
        <>
          A game of Glimwick, in room{' '}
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
