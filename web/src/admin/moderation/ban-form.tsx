import { isolate } from '../../i18n/index.ts';
import type { AddedBan } from '../../pages/api.gen.ts';
import { Field } from '../parts/form.tsx';
import { ask } from '../parts/prompts.tsx';
import { change } from '../session.ts';
import { addedNews } from './ban-news.ts';

interface Target {
  name: string;
  profile: string;
  address: string;
}

const DAY = 24 * 60;
const TERMS: [minutes: number, text: string][] = [
  [10, '10 minutes'],
  [60, '1 hour'],
  [DAY, '1 day'],
  [7 * DAY, '1 week'],
  [30 * DAY, '30 days'],
  [0, 'Until lifted'],
];

/** With no target, the operator types the address or the profile. */
export function askBan(target?: Target): void {
  ask({
    title: target ? `Ban ${isolate(target.name)}` : 'Add a ban',
    verb: 'Ban',
    danger: true,
    children: (
      <>
        {target ? <Known target={target} /> : <Typed />}
        <Field label="For">
          {(ties) => (
            <select {...ties} class="input" name="minutes">
              {TERMS.map(([minutes, text]) => (
                <option key={text} value={minutes} selected={minutes === DAY}>
                  {text}
                </option>
              ))}
            </select>
          )}
        </Field>
        <Field label="Reason" hint="Optional. Whoever is banned is shown it.">
          {(ties) => <input {...ties} class="input" name="reason" dir="auto" autocomplete="off" />}
        </Field>
      </>
    ),
    run: async (value) => {
      const added = await change<AddedBan>('POST', 'bans', {
        name: target?.name,
        profile: value('profile'),
        address: value('address'),
        minutes: Number(value('minutes')),
        reason: value('reason'),
      });
      return addedNews(added);
    },
  });
}

const SHARED = 'Everybody who shares it is banned too, as in a family or a school.';

function Known({ target: { profile, address } }: { target: Target }) {
  return (
    <fieldset class="stack">
      <legend class="unseen">Ban by</legend>
      {profile && (
        <label class="tick">
          <input type="checkbox" name="profile" value={profile} defaultChecked />
          <span>
            Their profile, {profile} <small class="quiet">They can get round it with a private window.</small>
          </span>
        </label>
      )}
      {address && (
        <label class="tick">
          <input type="checkbox" name="address" value={address} defaultChecked={!profile} />
          <span>
            Their address, {address} <small class="quiet">{SHARED}</small>
          </span>
        </label>
      )}
    </fieldset>
  );
}

function Typed() {
  return (
    <>
      <Field label="Address or range" hint={SHARED}>
        {(ties) => (
          <input
            {...ties}
            class="input"
            name="address"
            placeholder="203.0.113.7 or 203.0.113.0/24"
            autocomplete="off"
          />
        )}
      </Field>
      <Field
        label="Profile id"
        hint="Not a name: rooms, reports and the leaderboard show ids. Give this or an address, or both."
      >
        {(ties) => <input {...ties} class="input" name="profile" autocomplete="off" />}
      </Field>
    </>
  );
}
