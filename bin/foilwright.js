#!/usr/bin/env node
import { onFitNode } from './launcher/fit-node.js';

onFitNode(() => import('./launcher/launch.js').then(({ launch }) => launch()));
