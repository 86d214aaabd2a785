// The features that a scene, or an attribute of any tag, can call for.
import '../features/diagnostics/index.js';
import '../features/export/index.js';
import '../features/glsl/index.js';
import '../features/passes/index.js';
import '../features/quality/index.js';
import '../features/recording/index.js';
import '../features/render-state/index.js';
import '../features/snapshot/index.js';
import '../features/textures/index.js';
import '../features/theme/index.js';
