// The features that the attributes of points, lines, heat maps and surfaces can call for.
import '../features/tooltips/index.js';
