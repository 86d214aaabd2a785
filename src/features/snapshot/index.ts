import { snapshots } from '../../core/dom/hooks.js';
import { takeSnapshot } from './snapshot.js';

snapshots.provide(takeSnapshot);
