import type { ComponentChildren } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { urlOf } from '../pages/router.ts';
import { SITE_NAME } from '../pages/served.ts';
import { followCluster, shownId, worstLevel } from './cluster.ts';
import { Health } from './health/health.tsx';
import { followHistory, history, historyError, range } from './health/history.ts';
import { Login } from './login.tsx';
import { askAnnouncement } from './moderation/announce.tsx';
import { Audit } from './moderation/audit.tsx';
import { Bans } from './moderation/bans.tsx';
import { Leaderboard } from './moderation/leaderboard.tsx';
import { Maps } from './moderation/maps.tsx';
import { Reports } from './moderation/reports.tsx';
import { attempt, Prompts } from './parts/prompts.tsx';
import { Loading, View } from './parts/view.tsx';
import { linkTo, place } from './place.ts';
import { usePoll } from './poll.ts';
import { Inspector } from './rooms/inspector.tsx';
import { Rooms } from './rooms/rooms.tsx';
import { Scripts } from './scripts.tsx';
import { changes, session, signOut } from './session.ts';
import { Webhooks } from './webhooks.tsx';

export function App() {
  const current = session.value;
  if (current.is === 'in') return <Panel />;
  return <main class="login">{current.is === 'out' ? <Login why={current.why} /> : <Loading />}</main>;
}

function Panel() {
  const [view = '', detail = ''] = place.value;
  useEffect(followCluster, []);
  useEffect(followHistory, [range.value, changes.value, shownId.value]);
  const level = historyError.value
    ? 'stuck'
    : (worstLevel.value ?? history.value?.verdict.level ?? 'starting');
  const openReports = usePoll<{ open: number }>('reports', 5000).data?.open;
  const tab = (to: string, children: ComponentChildren) => (
    <a href={linkTo(to)} aria-current={view === to ? 'page' : undefined}>
      {children}
    </a>
  );
  return (
    <>
      <header class="bar">
        <a class="brand" href={urlOf('')}>
          <img src={urlOf('favicon.svg')} alt="" />
          <bdi title={SITE_NAME}>{SITE_NAME}</bdi>
        </a>
        <nav aria-label="Admin">
          {tab(
            '',
            <>
              <span class={`lamp ${level}`} /> <span class={historyError.value && 'unseen'}>Health</span>
              {historyError.value && <span class="error"> No answer</span>}
            </>,
          )}
          {tab('rooms', 'Rooms')}
          {tab('reports', <>Reports {!!openReports && <span class="count">{openReports}</span>}</>)}
          {tab('maps', 'Maps')}
          {tab('bans', 'Bans')}
          {tab('leaderboard', 'Leaderboard')}
          {tab('scripts', 'Scripts')}
          {tab('webhooks', 'Webhooks')}
          {tab('audit', 'Audit log')}
        </nav>
        <div class="row">
          <button type="button" class="button small" onClick={askAnnouncement}>
            Announce
          </button>
          <button type="button" class="button small bare" onClick={() => attempt(signOut)}>
            Sign out
          </button>
        </div>
      </header>
      <Content key={`${view}/${detail}`} view={view} detail={detail} />
      <Prompts />
    </>
  );
}

function Content({ view, detail }: { view: string; detail: string }) {
  const [error] = useErrorBoundary(console.error);
  if (error)
    return (
      <View title="This page failed">Reload it. If the server was updated, that fetches the new panel.</View>
    );
  switch (view) {
    case '':
      return <Health />;
    case 'rooms':
      return detail ? <Inspector code={detail.toUpperCase().replace(/[^A-Z0-9]/g, '')} /> : <Rooms />;
    case 'reports':
      return <Reports />;
    case 'maps':
      return <Maps />;
    case 'bans':
      return <Bans />;
    case 'leaderboard':
      return <Leaderboard />;
    case 'scripts':
      return <Scripts />;
    case 'webhooks':
      return <Webhooks />;
    case 'audit':
      return <Audit />;
    default:
      return <View title="No such page">Pick one from the bar above.</View>;
  }
}
