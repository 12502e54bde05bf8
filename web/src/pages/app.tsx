import { useErrorBoundary } from 'preact/hooks';
import { Phase } from '../../../shared/protocol/protocol.ts';
import { t } from '../i18n/index.ts';
import { EditorPage } from './editor/lazy.ts';
import { Guide } from './guide/lazy.ts';
import { Home } from './home/home.tsx';
import { JoinPage } from './home/join-page.tsx';
import { Refusal } from './home/refusal.tsx';
import { DailyPage, GalleryPage, MapPage } from './maps/lazy.tsx';
import { Announcer } from './parts/announcer.tsx';
import { Broken } from './parts/broken.tsx';
import { OverDialog } from './parts/dialog.tsx';
import { Link } from './parts/link.tsx';
import { Notice } from './parts/notice.tsx';
import { LeaderboardPage, ProfilePage } from './profile/lazy.ts';
import { ReplayPage } from './replay/page.tsx';
import { DialogBanners } from './room/banners.tsx';
import { codeInAddress, visit } from './room/entry.ts';
import { Room } from './room/room.tsx';
import { path } from './router.ts';
import { TournamentScreen } from './screen/lazy.tsx';
import { NewScreen } from './screen/new-screen.tsx';
import { SettingsDialog } from './settings/settings.tsx';
import { ResultsPage } from './sheet/lazy.ts';
import { stageFailed } from './stage.ts';
import { TournamentPage } from './tournament/lazy.ts';

export function App() {
  const [error] = useErrorBoundary(console.error);
  return (
    <OverDialog.Provider value={<DialogBanners />}>
      {error || stageFailed.value ? <Broken /> : <Screen />}
      <SettingsDialog />
      <Announcer />
    </OverDialog.Provider>
  );
}

function Screen() {
  const current = visit.value;
  const Tournament = path.value.endsWith('/screen') ? TournamentScreen : TournamentPage;
  // A tournament's page deals with refusals, and is the lobby of its heats.
  if (current?.request.tournament && (!current.admitted.value || current.readout.phase.value === Phase.Lobby))
    return <Tournament key={path.value} />;
  if (current?.refusal.value) return <Refusal visit={current} why={current.refusal.value} />;
  if (current?.request.after && !current.admitted.value && !current.session.welcome.value)
    return <Refusal visit={current} why={current.request.after} />;
  if (current?.admitted.value) return <Room visit={current} />;
  if (codeInAddress.value !== null) return <JoinPage key={codeInAddress.value} code={codeInAddress.value} />;
  const replay = /^replay\/(\w+)$/.exec(path.value)?.[1];
  if (replay) return <ReplayPage key={replay} id={replay} />;
  if (/^(round|cup)\/\w+$/.test(path.value)) return <ResultsPage key={path.value} />;
  if (/^m\/[\w-]+$/.test(path.value)) return <MapPage key={path.value} />;
  if (/^t(\/[^/]+(\/screen)?)?$/.test(path.value)) return <Tournament key={path.value} />;
  switch (path.value) {
    case '':
      return <Home />;
    case 'how-to-play':
      return <Guide />;
    case 'editor':
      return <EditorPage />;
    case 'profile':
      return <ProfilePage />;
    case 'leaderboard':
      return <LeaderboardPage />;
    case 'maps':
      return <GalleryPage />;
    case 'screen':
      return <NewScreen />;
    case 'daily':
      return <DailyPage />;
    default:
      return (
        <Notice
          title={t('Nothing grows here')}
          text={t('There is no page at this address. The link may be cut short.')}
        >
          <Link to="" class="button primary">
            {t('Back to the garden')}
          </Link>
        </Notice>
      );
  }
}
