// Prometheus's own tool judges the metrics, the alert rules and the dashboard's queries.

import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '../fixtures.ts';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const deployed = (name) => here(`../../../server/deploy/${name}`);

function promtool(args, input = '') {
  const { error, status, stdout, stderr } = spawnSync('promtool', args, { input, encoding: 'utf8' });
  if (error)
    throw new Error('Cannot run promtool. On Debian it is in the package prometheus.', { cause: error });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test('promtool accepts the metrics', async ({ server }) => {
  await server.createRoom();
  const response = await fetch(`${server.url}metrics`, {
    headers: { Authorization: `Bearer ${server.adminToken}` },
  });
  const metrics = await response.text();
  expect(metrics).toContain('glimwick_tick_duration_seconds_bucket');
  promtool(['check', 'metrics'], metrics);
});

test('promtool accepts the alert rules, and each fires when it should', () => {
  expect(promtool(['check', 'rules', deployed('alerts.yml')])).toContain('SUCCESS');
  expect(promtool(['test', 'rules', here('alerts.test.yml')])).toContain('SUCCESS');
});

test("promtool parses each of the dashboard's queries", () => {
  const { panels } = JSON.parse(readFileSync(deployed('grafana-dashboard.json'), 'utf8'));
  const rules = panels
    .flatMap((panel) => panel.targets)
    .map(({ expr }, i) => ({ record: `query:${i}`, expr: expr.replaceAll('$__rate_interval', '1m') }));
  const file = test.info().outputPath('dashboard.yml');
  // JSON is YAML too.
  writeFileSync(file, JSON.stringify({ groups: [{ name: 'dashboard', rules }] }));
  expect(promtool(['check', 'rules', file])).toContain(`${rules.length} rules found`);
});
