// The features that shapes other than `<gl-shader>` use without being asked to.
import '../features/batching/index.js';
import '../features/pointer/index.js';
