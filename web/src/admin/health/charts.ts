// What each chart shows, and what it means.

import type { History, Parts, Sample } from '../../pages/api.gen.ts';
import { bytes, compact, label, millis, percent, whole } from '../format.ts';
import type { Figure } from './history.ts';

export interface Series {
  name: string;
  colour: string;
  /** null leaves a gap. */
  of: (sample: Sample) => number | null;
  /**
   * An area is stacked on the areas before it. A thin line does not scale the axis, so it may leave the top
   * of the chart.
   */
  as?: 'area' | 'thin';
}

export interface ChartSpec {
  title: string;
  meaning: string;
  format: (value: number) => string;
  series: Series[];
  /** The axis reaches at least this high, so that small fluctuations stay small. */
  floor: number;
  /** The axis ends at `floor` exactly. */
  fixed?: boolean;
  /** Draws the tick's budget as a line. */
  budget?: boolean;
  /** The values are events, and the legend adds them up over the range. */
  totals?: boolean;
  wide?: boolean;
}

const [AMBER, SKY, MINT, VIOLET, ROSE, PAPER] = [
  '#ffc861',
  '#62b8ff',
  '#7ce8b5',
  '#a99bff',
  '#ff7e94',
  '#f2e8d5',
] as const;
const WHEEL = [SKY, AMBER, ROSE, MINT, VIOLET, '#ff8f5a', '#c5ec62', '#ee8cff', PAPER];

/** The two blues are the two halves of sending. */
export const PARTS: [keyof Parts, string, string][] = [
  ['readMs', 'Read', VIOLET],
  ['simMs', 'Simulate', AMBER],
  ['broadcastMs', 'Broadcast', '#4d8dff'],
  ['writeMs', 'Write', '#7fe7ff'],
];

type Reader = Series['of'];
const plain =
  (figure: Figure): Reader =>
  (s) =>
    s[figure];
const rate =
  (figure: Figure): Reader =>
  (s) =>
    s[figure] / s.seconds;
const ticked =
  (figure: Figure): Reader =>
  (s) =>
    s.ticks ? s[figure] : null;
const known =
  (figure: Figure): Reader =>
  (s) =>
    s[figure] || null;
const inputShare =
  (figure: Figure): Reader =>
  (s) => {
    const all = s.inputsReplayed + s.inputsExtrapolated + s.inputsReplaced;
    return all ? s[figure] / all : null;
  };

const line = (name: string, colour: string, of: Reader): Series => ({ name, colour, of });
const area = (name: string, colour: string, of: Reader): Series => ({ name, colour, of, as: 'area' });

function disconnects(samples: readonly Sample[]): Series[] {
  const reasons = [
    ...new Set(['closed', 'lost', ...samples.flatMap((s) => Object.keys(s.disconnects ?? {}))]),
  ];
  return reasons.map((reason, i) =>
    area(label(reason), WHEEL[i % WHEEL.length] ?? PAPER, (s) => s.disconnects?.[reason] ?? 0),
  );
}

export function chartsOf({ samples, budgetMs }: History): ChartSpec[] {
  return [
    {
      title: 'Tick time against the budget',
      meaning:
        'What the average tick spends reading input, simulating rooms and queueing frames, and how long the writes go on after it. The two blues are sending. The stack must stay under the dashed line.',
      format: millis,
      floor: budgetMs,
      budget: true,
      wide: true,
      series: [
        ...PARTS.map(([part, name, colour]) => area(name, colour, ticked(part))),
        { name: 'Longest', colour: PAPER, of: ticked('worstTickMs'), as: 'thin' },
      ],
    },
    {
      title: 'Drift',
      meaning:
        'How late ticks begin. A millisecond or two is normal. More, while ticks are short, means that something else has the processor.',
      format: millis,
      floor: 10,
      series: [line('Average', SKY, ticked('driftMs')), line('Worst', ROSE, ticked('worstDriftMs'))],
    },
    {
      title: 'Delivery',
      meaning:
        'From the start of a tick until its last frame has been written. This is the delay that the server adds for a player.',
      format: millis,
      floor: 10,
      budget: true,
      series: [line('Average', SKY, known('deliveryMs')), line('Worst', ROSE, known('worstDeliveryMs'))],
    },
    {
      title: 'Tick time percentiles',
      meaning:
        'Over the last 600 ticks, so one slow tick holds the maximum up for a while. A p99 over the budget is felt as stutter.',
      format: millis,
      floor: 5,
      budget: true,
      series: [
        line('Average', MINT, plain('avgTickMs')),
        line('p95', SKY, plain('p95TickMs')),
        line('p99', AMBER, plain('p99TickMs')),
        line('Maximum', ROSE, plain('maxTickMs')),
      ],
    },
    {
      title: 'Overruns and skipped slots',
      meaning:
        'An overrun is a tick over its budget, which delays the next. A skipped slot is a lost frame, though the game catches up.',
      format: whole,
      floor: 4,
      totals: true,
      series: [
        line('Skipped slots', AMBER, plain('skippedSlots')),
        line('Overruns', ROSE, plain('overruns')),
      ],
    },
    {
      title: 'Players and rooms',
      meaning:
        'Players are people who are seated and connected. A bot costs simulating but no sending, and a spectator the reverse.',
      format: whole,
      floor: 8,
      series: [
        line('Players', AMBER, plain('players')),
        line('Bots', VIOLET, plain('bots')),
        line('Spectators', SKY, plain('spectators')),
        line('Rooms', MINT, plain('rooms')),
      ],
    },
    {
      title: 'Messages a second',
      meaning:
        'All that one player gets in a tick leaves in one write. The number of writes costs far more than their size.',
      format: compact,
      floor: 20,
      series: [
        area('Frames', SKY, rate('frames')),
        area('Snapshots', AMBER, rate('snapshots')),
        area('The rest', VIOLET, rate('others')),
        line('Writes', PAPER, rate('messagesOut')),
        line('Received', MINT, rate('messagesIn')),
      ],
    },
    {
      title: 'Bytes a second',
      meaning:
        'Without WebSocket and TCP headers. Spark snapshots go out on joining and at a round’s start; the rest is rosters, scores and chat.',
      format: bytes,
      floor: 1000,
      series: [
        area('Frames', SKY, rate('frameBytes')),
        area('Snapshots', AMBER, rate('snapshotBytes')),
        area('The rest', VIOLET, rate('otherBytes')),
        line('Received', MINT, rate('bytesIn')),
      ],
    },
    {
      title: 'Ping',
      meaning:
        'Round trips, over all connections. If the median rises with the load, the server or its own link is the cause.',
      format: millis,
      floor: 20,
      series: [line('Median', SKY, known('medianPingMs')), line('p95', AMBER, known('p95PingMs'))],
    },
    {
      title: 'Input',
      meaning:
        'Replayed is a player’s real input. Extrapolated is a guess while it is late; above 20 Hz, input that does not change is late on purpose. Replaced never came, so nothing or a bot stood in.',
      format: percent,
      floor: 1,
      fixed: true,
      series: [
        area('Replayed', MINT, inputShare('inputsReplayed')),
        area('Extrapolated', AMBER, inputShare('inputsExtrapolated')),
        area('Replaced', ROSE, inputShare('inputsReplaced')),
      ],
    },
    {
      title: 'Skipped frames',
      meaning:
        'Frames withheld from a client that has fallen behind, until it catches up. A few mean one poor link or a hidden tab.',
      format: whole,
      floor: 20,
      totals: true,
      series: [area('Skipped', ROSE, plain('skippedFrames'))],
    },
    {
      title: 'Disconnects by reason',
      meaning:
        'Closed and left are people going. Lost, silent and slow are links failing. The others were refused or sent away.',
      format: whole,
      floor: 4,
      totals: true,
      series: disconnects(samples),
    },
    {
      title: 'Memory',
      meaning:
        'The heap is a sawtooth, as garbage is collected. Troughs that keep rising while players do not are a leak.',
      format: bytes,
      floor: 20e6,
      series: [area('Heap', VIOLET, plain('heapBytes')), line('In all', SKY, plain('memoryBytes'))],
    },
    {
      title: 'Garbage collection',
      meaning:
        'How long the collector stopped the whole server in each second. It matters only when it nears the budget.',
      format: millis,
      floor: 2,
      totals: true,
      series: [area('Paused', AMBER, plain('gcPauseMs'))],
    },
    {
      title: 'The store’s queue',
      meaning:
        'Results that wait for the database. The game never waits for it, but a queue that keeps growing means a slow or full disk.',
      format: whole,
      floor: 8,
      series: [
        area('Waiting', SKY, plain('storeQueued')),
        line('Written', MINT, plain('storeWritten')),
        line('Failed tries', AMBER, plain('storeRetries')),
        line('Lost', ROSE, plain('storeFailures')),
      ],
    },
  ];
}
