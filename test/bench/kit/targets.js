// The kinds of target that a scenario can set. Metrics are named in driver/report.js.

/** Ours costs at most `limit` times as much as the best of these peers. */
export const versus = (metric, peers, limit, contender = 'gl-elements') => ({
  metric,
  peers,
  limit,
  contender,
});

/** Ours stays at or below a plain figure. */
export const atMost = (metric, limit) => ({ metric, limit, contender: 'gl-elements' });

/** At ten times the size. The limit leaves room for caches that the scene no longer fits; a quadratic step would give 100. */
export const aboutTenTimes = (metric) => ({ metric, limit: 15, grown: true, contender: 'gl-elements' });

/** For changes made through properties. */
export const PROPERTY_TARGETS = [
  versus('main', ['three', 'ogl'], 0.1),
  versus('main', ['three-instanced'], 1),
];

/** For changes that A-Frame makes in the same way. */
export const TWICE_AFRAME = [versus('main', ['aframe'], 0.5), versus('frame', ['aframe'], 0.5)];
