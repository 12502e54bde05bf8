// The pictures are made as the benchmarks are run, but never along with them, as they rewrite committed files.

import benchmarks from './playwright.config.ts';

export default { ...benchmarks, testMatch: 'pictures.ts' };
