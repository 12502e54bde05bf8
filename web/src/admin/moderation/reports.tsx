import { useState } from 'preact/hooks';
import type { Report } from '../../pages/api.gen.ts';
import { Choice } from '../parts/form.tsx';
import { usePages } from '../parts/pages.tsx';
import { attempt } from '../parts/prompts.tsx';
import { RowButton } from '../parts/row-button.tsx';
import { Empty, Fetched, Name, ProfileId, View, When } from '../parts/view.tsx';
import { linkTo } from '../place.ts';
import { change } from '../session.ts';
import { askBan } from './ban-form.tsx';
import { MapPicture, RemoveMap, UNTITLED } from './maps.tsx';

const STATES: [string, string][] = [
  ['open', 'Open'],
  ['resolved', 'Resolved'],
];

/** In place of a name that went with its profile. */
const DELETED = '(deleted profile)';

export function Reports() {
  const [state, setState] = useState('open');
  return (
    <View
      title="Reports"
      tools={<Choice legend="Reports shown" options={STATES} value={state} onChange={setState} />}
    >
      <List key={state} state={state} />
    </View>
  );
}

function List({ state }: { state: string }) {
  const { polled, pager } = usePages<Report>(`reports?state=${state}&`);
  return (
    <>
      <Fetched from={polled}>
        {({ items }) =>
          items.length ? (
            <ul class="panel records">
              {items.map((report) => (
                <Row key={report.id} report={report} />
              ))}
            </ul>
          ) : (
            <Empty title={`No ${state} reports`}>
              Players report each other from the list of people, or with /report in chat.
            </Empty>
          )
        }
      </Fetched>
      {pager}
    </>
  );
}

function Row({ report }: { report: Report }) {
  const { id, about, said, room, resolved, map } = report;
  const mark = () =>
    attempt(
      () => change('POST', `reports/${id}/${resolved ? 'reopen' : 'resolve'}`),
      `Report ${id} is ${resolved ? 'open again' : 'resolved'}.`,
    );
  const verb = resolved ? 'Reopen' : 'Resolve';
  return (
    <li>
      {map && <MapPicture id={map} />}
      <div class="grow">
        <p>
          {map && <span class="quiet">The map </span>}
          <b>
            <Name text={about || (map ? UNTITLED : DELETED)} />
          </b>
          <span class="quiet">
            , reported by <Name text={report.from || (map ? 'a visitor' : DELETED)} />
          </span>
        </p>
        <p class="lengthy">
          {report.reason ? <bdi>{report.reason}</bdi> : <span class="quiet">No reason was given.</span>}
        </p>
        {said && (
          <figure class="said">
            <figcaption class="quiet">Their last lines</figcaption>
            <blockquote class="lengthy">{said}</blockquote>
          </figure>
        )}
        <small class="quiet">
          Report {id} · <When at={report.createdAt} /> · {report.address && `${report.address} · `}
          {report.profile && (
            <>
              <ProfileId id={report.profile} /> ·{' '}
            </>
          )}
          {map ? (
            `map ${map}`
          ) : (
            <>
              room <a href={linkTo(`rooms/${room}`)}>{room}</a>
            </>
          )}
        </small>
      </div>
      <div class="row">
        {map && !resolved && <RemoveMap id={map} name={about || UNTITLED} />}
        {(report.profile || report.address) && (
          <RowButton label={`Ban ${about}`} danger onClick={() => askBan({ ...report, name: about })}>
            Ban
          </RowButton>
        )}
        <RowButton label={`${verb} report ${id}`} onClick={mark}>
          {verb}
        </RowButton>
      </div>
    </li>
  );
}
