import type { ComponentChildren } from 'preact';
import { BIG_LOAD, GLIMMER_LOAD, HUGE_LOAD } from '../../../../shared/motion/motion.gen.ts';
import { MothKind } from '../../../../shared/protocol/protocol.ts';
import { actionOf, bindings } from '../../controls/bindings.ts';
import { type Message, msg, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { CHARMS } from '../../play/charms.gen.ts';
import {
  beaconPicture,
  charmPicture,
  mothPicture,
  nestPicture,
  sparkPicture,
} from '../../render/pictures.ts';
import { KeysFor } from '../hud/hint-line.tsx';
import { type Lore, WEATHERS } from '../lore.ts';
import { Icon, type IconName } from '../parts/icon.tsx';
import { Page } from '../parts/page.tsx';
import { Portrait } from '../parts/who.tsx';
import { play, visit } from '../room/entry.ts';
import './guide.css';

const MOTHS: Readonly<Record<MothKind, Lore>> = {
  [MothKind.Flutter]: { name: msg('Flutter'), effect: msg('Quick and weak') },
  [MothKind.Frostwing]: { name: msg('Frostwing'), effect: msg('Its bite chills') },
  [MothKind.Emperor]: { name: msg('Emperor'), effect: msg('Slow, tough and rich. Bring friends') },
};

export function Guide() {
  return (
    <Page title={t('How to play')}>
      <GuideSections />
      <button type="button" class="button primary big guide-play" onClick={play}>
        {visit.value && <span class="spinner" />}
        {t('Play')}
      </button>
    </Page>
  );
}

interface SectionsProps {
  /** A mode's own words, in place of the story of Sparks. */
  children?: ComponentChildren;
  /** False for a mode that has no beacons. */
  banking?: boolean;
}

/** A room shows these in a dialog. In a tab of its own, Play would seat the reader a second time. */
export function GuideSections({ children, banking = true }: SectionsProps) {
  return (
    <div class="stack guide">
      {children ?? (
        <>
          <p class="guide-lead">
            {t(
              'You are a paper lantern in a dark garden. Your score is carried, visible and stealable. Whoever has the most when the clock runs out wins.',
            )}
          </p>
          <Basics />
        </>
      )}
      <ControlsTable />
      <LightAndGreed banking={banking} />
      <Bestiary
        title={t('Moths and the pulse')}
        intro={t(
          'The garden’s heart beats every two seconds. On each pulse a moth bites whoever is inside the ring that it has marked, and your light scorches the nearest moth. They like the brightest lantern best.',
        )}
      >
        {Object.entries(MOTHS).map(([kind, lore]) => (
          <Entry
            key={kind}
            lore={lore}
            picture={<img src={mothPicture(Number(kind) as MothKind)} alt="" />}
          />
        ))}
        <Entry
          lore={{ name: msg('Nest'), effect: msg('Wakes a third of the way in') }}
          picture={<img src={nestPicture()} alt="" />}
        />
      </Bestiary>
      <Bestiary title={t('Charms')} intro={t('A beaten moth drops what it ate, and sometimes one of these.')}>
        {[...CHARMS].map(([charm, lore]) => (
          <Entry key={charm} lore={lore} picture={<img src={charmPicture(charm)} alt="" />} />
        ))}
      </Bestiary>
      <Bestiary title={t('Weather')} intro={t('It is announced under the clock before it comes.')}>
        {Object.values(WEATHERS)
          .slice(1)
          .map((lore) => (
            <Entry key={lore.icon} lore={lore} picture={<Icon name={lore.icon} />} />
          ))}
      </Bestiary>
    </div>
  );
}

/** A spark at a place in a diorama, in percent. */
function Spark({ x, y, golden = false }: { x: number; y: number; golden?: boolean }) {
  return (
    <img class="diorama-spark" src={sparkPicture(golden)} alt="" style={{ left: `${x}%`, top: `${y}%` }} />
  );
}

function Basics() {
  return (
    <ol class="guide-basics">
      <li class="panel">
        <div class="diorama" dir="ltr">
          <Portrait who={{ slot: 0, team: 0 }} />
          <Spark x={16} y={30} />
          <Spark x={26} y={74} />
          <Spark x={74} y={26} />
          <Spark x={84} y={66} golden />
        </div>
        <h2>
          {/* translators: A verb, as a heading: collect sparks. */}
          {t('Gather')}
        </h2>
        <p>{t('Sparks make you brighter, bigger and slower. Golden ones are worth more.')}</p>
      </li>
      <li class="panel">
        <div class="diorama apart" dir="ltr">
          <Portrait who={{ slot: 0, team: 0 }} mood="happy" />
          <Portrait who={{ slot: 1, team: 0 }} mood="hurt" />
          <span class="diorama-throw" />
          <Spark x={64} y={16} />
          <Spark x={92} y={22} />
          <Spark x={90} y={80} />
          <Spark x={62} y={84} />
        </div>
        <h2>
          {/* translators: A verb, as a heading: take other players’ sparks. */}
          {t('Rob')}
        </h2>
        <p>
          {t(
            'A throw costs a spark, and a hit spills some of theirs. Run out of flame, and you drop the lot.',
          )}
        </p>
      </li>
      <li class="panel">
        <div class="diorama" dir="ltr">
          <img class="diorama-beacon" src={beaconPicture()} alt="" />
          <Portrait who={{ slot: 0, team: 0 }} mood="happy" />
          <Spark x={52} y={26} />
        </div>
        <h2>
          {/* translators: A verb, as a heading: make sparks safe at a beacon. */}
          {t('Bank')}
        </h2>
        <p>{t('Stand in the beacon’s ring. Banked sparks are safe, and carried ones count only half.')}</p>
      </li>
    </ol>
  );
}

function ControlsTable() {
  const rows: [string, ComponentChildren, string, string][] = [
    [
      // translators: A verb: steer the lantern.
      t('Move'),
      <span key="move" dir="ltr">
        <KeysFor actions={['up', 'left', 'down', 'right']} />
      </span>,
      t('Drag on the left'),
      t('Left stick'),
    ],
    [
      t('Throw'),
      <Trans key="throw" id="Click, or {key}" values={{ key: <KeysFor actions={['throw']} /> }} />,
      t('Tap, or drag and let go, on the right'),
      t('Right stick, trigger'),
    ],
    [t('Dash'), <KeysFor key="dash" actions={['dash']} />, t('Dash button'), 'A'],
    [
      t('Flare'),
      <Trans key="flare" id="Right click, or {key}" values={{ key: <KeysFor actions={['flare']} /> }} />,
      t('Flare button'),
      'B',
    ],
    [
      t('Dim'),
      actionOf('ShiftLeft') === 'dim' && bindings.value.dim !== 'ShiftLeft' ? (
        <Trans
          key="dim"
          id="Hold <kbd>Shift</kbd> or {key}"
          values={{ key: <KeysFor actions={['dim']} /> }}
        />
      ) : (
        <KeysFor key="dim" actions={['dim']} />
      ),
      t('Dim button: tap, or hold'),
      t('Left bumper'),
    ],
  ];
  return (
    <section class="panel stack">
      <h2>{t('Controls')}</h2>
      <table class="table guide-controls">
        <thead>
          <tr>
            <th>{t('Action')}</th>
            <th>{t('Keys and mouse')}</th>
            <th>
              {/* translators: A noun: playing on a touch screen. */}
              {t('Touch')}
            </th>
            <th>{t('Gamepad')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([action, keys, touch, pad]) => (
            <tr key={action}>
              <th scope="row">{action}</th>
              <td>{keys}</td>
              <td>{touch}</td>
              <td>{pad}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet">
        <Trans id="A dash darts out of trouble. A flare pushes and burns all around you. <kbd>Enter</kbd> chats, <kbd>1</kbd> to <kbd>8</kbd> emote, <kbd>Tab</kbd> shows the scores, and <kbd>Esc</kbd> opens the menu." />
      </p>
    </section>
  );
}

function LightAndGreed({ banking }: { banking: boolean }) {
  const rules: [IconName, Message, Message][] = [
    ['shutEye', msg('Hidden'), msg('Foes and moths lose you. Your team still sees you')],
    ['eye', msg('Found'), msg('A foe’s light finds you, and so do a beacon and a lamp')],
    // translators: A noun: a throw from hiding.
    ['storm', msg('Ambush'), msg('A throw from hiding spills half of their load')],
    ['eye', msg('Given away'), msg('A throw, a dash, a flare or a hit opens your shutters')],
    // translators: A noun: a hidden lantern shows for a moment.
    [
      'crown',
      msg('Glimmer'),
      msg('The leader, and a load of {count} or more, show on each pulse', { count: GLIMMER_LOAD }),
    ],
  ];
  const greed = msg('A load of {big} banks with a quarter on top, and one of {huge} with a half', {
    big: BIG_LOAD,
    huge: HUGE_LOAD,
  });
  if (banking) rules.push(['trophy', msg('Greed'), greed]);
  return (
    <Bestiary
      title={banking ? t('Light and greed') : t('Light and hiding')}
      intro={
        banking
          ? t(
              'Dim to close your shutters and hide. While they are closed you neither gather nor bank. Tall grass hides you too.',
            )
          : t('Dim to close your shutters and hide. Tall grass hides you too.')
      }
    >
      {rules.map(([icon, name, effect]) => (
        <Entry key={name.id} lore={{ name, effect }} picture={<Icon name={icon} />} />
      ))}
    </Bestiary>
  );
}

function Bestiary({ title, intro, children }: { title: string; intro: string; children: ComponentChildren }) {
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      <p class="quiet">{intro}</p>
      <ul class="bestiary">{children}</ul>
    </section>
  );
}

function Entry({ lore, picture }: { lore: Lore; picture: ComponentChildren }) {
  return (
    <li>
      {picture}
      <b>{t(lore.name)}</b>
      <small class="quiet">{t(lore.effect)}</small>
    </li>
  );
}
