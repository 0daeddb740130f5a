import { onFitNode } from '../bin/launcher/fit-node.js';

onFitNode(() => import('./checkout.js').then(({ ensureBuilt }) => ensureBuilt()));
