import { signal } from '@preact/signals';
import { useRef, useState } from 'preact/hooks';
import type { Listing } from '../../pages/api.gen.ts';
import { count, label } from '../format.ts';
import { Empty, Fetched, View } from '../parts/view.tsx';
import { linkTo } from '../place.ts';
import { usePoll } from '../poll.ts';
import { matches } from '../search.ts';
import { traitsOf } from './room.ts';
import './rooms.css';

/** How many rows are drawn at first, and how many more each time. */
const BATCH = 100;
/** How long the rows keep their places after the pointer or the focus last moved among them. */
const HOLD_MS = 3000;

const cost = (room: Listing) => room.simMs + room.broadcastMs;
const micros = (ms: number) => `${Math.round(ms * 1000).toLocaleString('en')} µs`;

/** Text sorts up and numbers down, until the heading is pressed again. `minor` columns are not on a phone. */
const COLUMNS: {
  name: string;
  key: (room: Listing) => string | number;
  number?: boolean;
  minor?: boolean;
}[] = [
  { name: 'Room', key: (room) => room.code },
  { name: 'Phase', key: (room) => room.phase, minor: true },
  { name: 'People', key: (room) => room.people, number: true },
  { name: 'Bots', key: (room) => room.players - room.people, number: true, minor: true },
  { name: 'Watching', key: (room) => room.spectators, number: true, minor: true },
  { name: 'Simulate', key: (room) => room.simMs, number: true, minor: true },
  { name: 'Broadcast', key: (room) => room.broadcastMs, number: true, minor: true },
  { name: 'Cost', key: cost, number: true },
];

// Kept at module level, so that coming back from a room finds the list as it was left.
const search = signal('');
const sorting = signal({ by: 'Cost', reversed: false });

export function Rooms() {
  const rooms = usePoll<Listing[]>('rooms', 2000);
  const box = (
    <input
      class="input search"
      type="search"
      aria-label="Search rooms"
      placeholder="Code, link, title, player…"
      value={search.value}
      onInput={(event) => {
        search.value = event.currentTarget.value;
      }}
    />
  );
  return (
    <View title="Rooms" tools={box}>
      <Fetched from={rooms}>{(all) => <List all={all} />}</Fetched>
    </View>
  );
}

function matching(all: Listing[], typed: string): Listing[] {
  const wanted = typed.replace(/^.*\/r\/(\w+).*$/, '$1');
  return all.filter((room) =>
    matches(wanted, [room.code, room.title, room.phase, ...traitsOf(room), ...(room.names ?? [])]),
  );
}

function sorted(rooms: Listing[], { by, reversed }: typeof sorting.value): Listing[] {
  const { key = cost, number } = COLUMNS.find(({ name }) => name === by) ?? {};
  const sign = !number === reversed ? -1 : 1;
  return rooms.toSorted((a, b) => sign * (Number(key(a) > key(b)) - Number(key(a) < key(b))));
}

function List({ all }: { all: Listing[] }) {
  const [shown, setShown] = useState(BATCH);
  const heldUntil = useRef(0);
  const hold = () => {
    heldUntil.current = performance.now() + HOLD_MS;
  };
  const last = useRef({ asked: '', places: new Map<string, number>() });

  let rooms = sorted(matching(all, search.value), sorting.value);
  // Costs change all the time. While the pointer or the focus is among the rows, their order is frozen.
  const asked = JSON.stringify([search.value, sorting.value]);
  if (asked === last.current.asked && performance.now() < heldUntil.current) {
    const placeOf = ({ code }: Listing) => last.current.places.get(code) ?? all.length;
    rooms = rooms.toSorted((a, b) => placeOf(a) - placeOf(b));
  }
  last.current = { asked, places: new Map(rooms.map(({ code }, i) => [code, i])) };

  if (!all.length)
    return <Empty title="No rooms are open">One appears here when somebody plays or hosts a game.</Empty>;
  if (!rooms.length)
    return (
      <Empty title="No room matches">
        {count(all.length, 'room')} searched, by code, title, player, phase and tag.
      </Empty>
    );
  const highestCost = Math.max(...all.map(cost), 1e-6);
  return (
    <div class="panel stack">
      <table class="table rooms">
        <caption class="quiet">
          {rooms.length < all.length && `${rooms.length} of `}
          {count(all.length, 'room')}. Cost is what a room has lately taken of a tick that broadcasts.
        </caption>
        <thead>
          <tr>
            {COLUMNS.map((column) => (
              <Heading key={column.name} name={column.name} number={column.number} minor={column.minor} />
            ))}
          </tr>
        </thead>
        <tbody onPointerMove={hold} onKeyUp={hold}>
          {rooms.slice(0, shown).map((room) => (
            <Row key={room.code} room={room} highestCost={highestCost} />
          ))}
        </tbody>
      </table>
      {rooms.length > shown && (
        <button type="button" class="button" onClick={() => setShown(shown + BATCH)}>
          Show more ({rooms.length - shown} left)
        </button>
      )}
    </div>
  );
}

function Heading({ name, number, minor }: { name: string; number?: boolean; minor?: boolean }) {
  const { by, reversed } = sorting.value;
  const order = !number === reversed ? 'descending' : 'ascending';
  const sort = () => {
    sorting.value = { by: name, reversed: by === name && !reversed };
  };
  return (
    <th
      scope="col"
      class={[number && 'number', minor && 'minor'].filter(Boolean).join(' ')}
      aria-sort={by === name ? order : undefined}
    >
      <button type="button" onClick={sort}>
        {name}
      </button>
    </th>
  );
}

function Row({ room, highestCost }: { room: Listing; highestCost: number }) {
  return (
    <tr>
      <td class="name-cell">
        <span class="who">
          <a class="code" href={linkTo(`rooms/${room.code}`)}>
            {room.code}
          </a>
          <bdi>{room.title}</bdi>
          {traitsOf(room).map((trait) => (
            <span key={trait} class="tag minor">
              {trait}
            </span>
          ))}
        </span>
      </td>
      <td class="minor">{label(room.phase)}</td>
      <td class="number">
        {room.people}
        <span class="quiet">/{room.seats}</span>
      </td>
      <td class="number minor">{room.players - room.people}</td>
      <td class="number minor">{room.spectators}</td>
      <td class="number minor">{micros(room.simMs)}</td>
      <td class="number minor">{micros(room.broadcastMs)}</td>
      <td class="number">
        <span class="cost">
          <span
            class="minor"
            style={{
              '--sim': `${(room.simMs / highestCost) * 100}%`,
              '--all': `${(cost(room) / highestCost) * 100}%`,
            }}
          />
          <b>{micros(cost(room))}</b>
        </span>
      </td>
    </tr>
  );
}
