import './level-bar.css';

/** How far a profile has come towards its next level. */
export function LevelBar({
  level,
  levelXp,
  levelCost,
}: {
  level: number;
  levelXp: number;
  levelCost: number;
}) {
  return (
    <span class="level-bar">
      <b>Level {level}</b>
      <span class="level-track" style={{ '--filled': `${(100 * levelXp) / levelCost}%` }} />
      <small class="quiet">
        {levelXp} / {levelCost} XP
      </small>
    </span>
  );
}
