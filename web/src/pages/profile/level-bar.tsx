import { t } from '../../i18n/index.ts';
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
      <b>{t('Level {level}', { level })}</b>
      <span class="level-track" style={{ '--filled': `${(100 * levelXp) / levelCost}%` }} />
      <small class="quiet">
        {/* translators: Experience points earned, out of those that the next level takes. */}
        {t('{earned} / {needed} XP', { earned: levelXp, needed: levelCost })}
      </small>
    </span>
  );
}
