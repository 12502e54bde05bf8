/** Who can open a link, as far as its address tells. */
export type Reach = 'computer' | 'network' | 'anywhere';

const LOOPBACK = /(^|\.)localhost$|^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const PRIVATE_IP =
  /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$|^\[f[c-e]/;
const PRIVATE_NAME = /^[^.[]+$|\.(local|lan|internal|home\.arpa)$/;

export function reachOf(link: string): Reach {
  const { hostname } = new URL(link);
  if (LOOPBACK.test(hostname)) return 'computer';
  return PRIVATE_IP.test(hostname) || PRIVATE_NAME.test(hostname) ? 'network' : 'anywhere';
}
