import { recording } from '../../core/dom/hooks.js';

recording.provide(async (...request) => (await import(/* rare */ './recorder.js')).record(...request));
