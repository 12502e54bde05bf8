// A hostless room's vote on its next round. It shows the votes that the roster has, and so only those that were counted.

import { useEffect, useId } from 'preact/hooks';
import type { Ballot, Card } from '../../../../shared/protocol/protocol.ts';
import { formatNumber, t } from '../../i18n/index.ts';
import { mapTitle } from '../../play/maps.ts';
import { gameGoal, gameName, SPARKS } from '../game-text.ts';
import { Icon } from '../parts/icon.tsx';
import { hasModifier } from '../parts/keys.ts';
import { MapThumbnail } from '../parts/map-thumbnail.tsx';
import { Badge } from '../parts/who.tsx';
import { type RoomView, useRoom } from '../room/context.ts';
import { LAYOUT_CHOICES } from '../room/options.gen.ts';
import './ballot.css';

type Voter = Pick<RoomView, 'session' | 'roster' | 'you'>;

export function NextRoundVote({ settling }: { settling: boolean }) {
  return <Vote room={useRoom()} settling={settling} />;
}

/** While `settling`, keys that were meant for the round do nothing. */
export function Vote({ room, settling }: { room: Voter; settling: boolean }) {
  const { session, you } = room;
  const heading = useId();
  const ballot = session.ballot.value;
  const vote = (card: number) => card !== you.vote && session.command('vote', 0, `${card} ${ballot?.round}`);
  useNumberKeys(you.seated && !settling ? ballot : null, vote);
  if (!ballot) return null;
  return (
    <section class="ballot" aria-labelledby={heading}>
      <h2 id={heading}>
        {you.seated ? t('Vote for the next round') : t('The players vote for the next round')}
      </h2>
      {ballot.cards.map((card, index) => (
        <CardButton key={index} room={room} card={card} number={index + 1} onVote={vote} />
      ))}
    </section>
  );
}

function useNumberKeys(ballot: Ballot | null, vote: (card: number) => void): void {
  useEffect(() => {
    if (!ballot) return;
    const onKey = (event: KeyboardEvent) => {
      const card = Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]);
      const typing = event.target instanceof Element && event.target.closest('input, textarea, dialog');

      if (ballot.cards[card - 1] && !event.repeat && !typing && !hasModifier(event)) vote(card);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}

function CardButton({
  room: { roster, you },
  card,
  number,
  onVote,
}: {
  room: Voter;
  card: Card;
  number: number;
  onVote: (card: number) => void;
}) {
  const voters = roster.members.filter(({ vote }) => vote === number);
  const game = { ...card, id: card.name ? card.game : SPARKS };
  return (
    <button
      type="button"
      class="ballot-card"
      disabled={!you.seated}
      aria-pressed={you.vote === number}
      aria-keyshortcuts={String(number)}
      onClick={() => onVote(number)}
    >
      <MapThumbnail grid={card.grid} theme={card.theme} />
      <b class="ballot-mode">
        <bdi>{gameName(game)}</bdi>
      </b>
      <small class="ballot-place">
        <bdi translate={false}>{placeOf(card)}</bdi>
        {card.teams > 0 && ` · ${t('Teams')}`}
      </small>
      <small class="ballot-goal quiet" dir="auto">
        {gameGoal(game)}
      </small>
      <span class="ballot-votes">
        <kbd>{formatNumber(number)}</kbd>
        <span class="ballot-voters">
          {voters.map((voter) => (
            <Badge key={voter.id} who={voter} />
          ))}
        </span>
        {you.vote === number && <Icon name="check" />}
        {t('{count, plural, one {# vote} other {# votes}}', { count: voters.length })}
      </span>
    </button>
  );
}

function placeOf({ map, mapName, layout }: Card): string {
  const label = LAYOUT_CHOICES[layout]?.label;
  return map || !label ? mapTitle(mapName) || map : t(label);
}
