// The features that the text of a `<gl-shader>` can call for.
import '../features/shadertoy/index.js';
