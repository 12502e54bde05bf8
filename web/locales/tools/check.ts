// Checks source files and catalogues, or folders of them: npx jiti web/locales/tools/check.ts PATH...

import { ROOT } from './catalogue.ts';
import { faultsIn } from './faults.ts';

const paths = process.argv.slice(2);
const faults = (paths.length ? paths : [`${ROOT}web/src`, `${ROOT}web/locales`]).flatMap(faultsIn);
console.log([...faults, `Faults: ${faults.length}`].join('\n'));
process.exitCode = faults.length ? 1 : 0;
