import { formatClock } from '../../i18n/index.ts';
import type { Details } from '../../pages/api.gen.ts';
import { seat } from '../../pages/room/seat.ts';
import { urlOf } from '../../pages/router.ts';
import { label } from '../format.ts';
import { ask, attempt } from '../parts/prompts.tsx';
import { RowButton } from '../parts/row-button.tsx';
import { Empty, Fetched, Name, View } from '../parts/view.tsx';
import { linkTo } from '../place.ts';
import { usePoll } from '../poll.ts';
import { change } from '../session.ts';
import { LiveMap } from './map.tsx';
import { Members } from './members.tsx';
import { traitsOf } from './room.ts';

const NOT_FOUND = 404;

export function Inspector({ code }: { code: string }) {
  const room = usePoll<Details>(`rooms/${code}`, 200);
  const gone = room.error?.cause === NOT_FOUND;
  const tools = room.data && !gone && (
    <div class="row">
      <RowButton label="Watch" onClick={() => attempt(() => watch(code))}>
        Watch
      </RowButton>
      <button type="button" class="button small danger" onClick={() => askToClose(code)}>
        Close room
      </button>
    </div>
  );
  return (
    <View title={`Room ${code}`} tools={tools}>
      {gone ? (
        <Empty title="This room is not open">
          It has closed, or everybody has left. <a href={linkTo('rooms')}>See the open rooms</a>.
        </Empty>
      ) : (
        <Fetched from={room}>{(details) => <Insides room={details} />}</Fetched>
      )}
    </View>
  );
}

function Insides({ room }: { room: Details }) {
  const timed = room.phase === 'play' || room.phase === 'paused';
  return (
    <>
      <p class="row wrap about">
        {room.title && <Name text={room.title} />}
        <span class="quiet">
          {label(room.phase)}
          {timed && `, round ${room.round}, ${formatClock(room.secondsLeft)} left`} · {room.people} of{' '}
          {room.seats} seats taken
        </span>
        {traitsOf(room).map((trait) => (
          <span key={trait} class="tag">
            {trait}
          </span>
        ))}
      </p>
      <div class="insides">
        <LiveMap room={room} />
        <Members room={room} />
      </div>
    </>
  );
}

/** The game's page resumes the seat that it finds in session storage, of which a tab opened from here gets a copy. */
async function watch(code: string): Promise<void> {
  const { token } = await change<{ token: string }>('POST', `rooms/${code}/watch`);
  seat.value = { code, token, watch: true };
  const tab = window.open(urlOf(`r/${code}`));
  if (tab) seat.value = null;
  else location.assign(urlOf(`r/${code}`));
}

function askToClose(code: string): void {
  ask({
    title: `Close room ${code}?`,
    verb: 'Close the room',
    danger: true,
    children: <p>Everybody in it is sent away, and its link stops working.</p>,
    run: async () => {
      await change('DELETE', `rooms/${code}`);
      return `Room ${code} is closed.`;
    },
  });
}
