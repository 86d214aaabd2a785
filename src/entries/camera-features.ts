// The features that a camera's attributes can call for.
import '../features/camera-transition/index.js';
import '../features/controls/index.js';
import '../features/framing/index.js';
import '../features/lighting/index.js';
import '../features/materials/index.js';
import '../features/scales/index.js';
import '../features/shadows/index.js';
