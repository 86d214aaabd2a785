import type { ShaderChunk } from '../../core/scene/shader-chunk.js';

/** The most lengths in a dash pattern, once an odd one is doubled. */
export const MAX_DASHES = 16;

/** A line whose width comes from a column has defined its own. */
const RADIUS = /* glsl */ `
#ifndef gle_radius
#define gle_radius gle_pen.x
#endif`;

/**
 * Draws a polyline as one quad a segment, six vertices each, with no attributes: on software GL this is
 * many times as fast as instancing. Each quad paints its own length and the outer wedge of the join at its
 * end, so that neighbours meet without a gap or an overlap.
 *
 * A later part defines `gle_load(index)`. It sets a point's `gle_high`, `gle_low`, `gle_ink` and `gle_along`
 * (its share of the line, and its place in the dash pattern), and returns 0 for a gap, 1 for a point that
 * only steers a join, or else the vertex's number plus 2. `gle_locate()` takes that point to clip space.
 */
export const STROKE: ShaderChunk = {
  modern: true,
  varyings: ['vec2 gle_pixel', 'flat vec4 gle_ends', 'flat vec4 gle_headings', 'flat vec4 gle_traits'],
  vertexHeader: /* glsl */ `
#define GLE_INDEX gle_vertex
// Half the width, the join, the cap, and how much a line thinner than a pixel fades.
uniform vec4 gle_pen;
${RADIUS}
uniform vec2 gle_middle;
vec3 gle_high, gle_low;
vec4 gle_ink = vec4(1);
vec2 gle_along, gle_corner;
float gle_vertex;
float gle_load(float index);
// A log scale has no place for some points, which become gaps.
#ifdef GLE_OFF_SCALE
float gle_take(float index) { float kind = gle_load(index); return GLE_OFF_SCALE(gle_high) ? 0. : kind; }
#else
#define gle_take gle_load
#endif
#ifdef GLE_USER_VERTEX
vec4 gle_locate();
#else
vec4 gle_locate() { return gle_project(gle_high, gle_low); }
#endif

// Brings a point that is behind the near plane forward, along the way to another.
vec4 gle_trim(vec4 point, vec4 other) {
  float behind = point.z + point.w;
  return behind < 0. ? mix(point, other, behind / (behind - other.z - other.w)) : point;
}
vec2 gle_screen(vec4 point) { return point.xy / point.w * gle_middle; }
vec2 gle_heading(vec2 from, vec2 to) { return from == to ? vec2(1, 0) : normalize(to - from); }

vec4 gle_stroke() {
  int corner = 0x312210 >> gl_VertexID % 6 * 4;
  gle_corner = vec2(corner & 1, corner >> 1 & 1);
  float index = float(gl_VertexID / 6 + 1);
  bool starts = gle_take(index - 1.) < 1., ends = gle_take(index + 2.) < 1.;
  vec4 c = gle_locate();
  float kindB = gle_take(index + 1.);
  vec4 b = gle_locate();
  gle_vertex = gle_take(index) - 2.;
  vec4 a = gle_locate();
  float dashed = gle_along.y;
  if (gle_vertex < 0. || kindB < 2. || max(a.z + a.w, b.z + b.w) < 0.) return vec4(2, 2, 2, 1);
  vec2 to = gle_screen(gle_trim(b, a)), from = gle_screen(gle_trim(a, b));
#ifdef GLE_SAMPLED
  // A continuous curve passes between its samples; at a pole or a step it does not.
  gle_load(index + .5);
  vec2 halfway = gle_screen(gle_locate());
  if (max(distance(halfway, from), distance(halfway, to)) > max(4., .98 * distance(from, to))) return vec4(2, 2, 2, 1);
#endif
  vec2 heading = gle_heading(from, to);
  vec2 next = ends ? heading : gle_heading(to, gle_screen(gle_trim(c, b)));
  float cosine = dot(heading, next), sine = sqrt(max(0., 1. - cosine * cosine));
  // Past SVG's default limit, a miter becomes a bevel.
  float join = ends ? -1. : gle_pen.y == 1. && cosine < -.875 ? 2. : gle_pen.y;
  float reach = ends || cosine < 0. ? 1. : sine;
  if (join == 1.) reach = max(reach, sine / (1. + cosine));
  gle_ends = vec4(from, to) + gle_middle.xyxy;
  gle_headings = vec4(heading, next);
  // Whether it has a cap at its start; the join at its end, or -1; its place in the dashes; the layer.
  gle_traits = vec4(starts, join, dashed, gl_InstanceID);

  bool atEnd = gle_corner.x > 0.;
  // An author's vertex shader must run last for the end that this corner is at.
  gle_load(index + gle_corner.x);
  gle_locate();
  vec4 own = atEnd ? gle_trim(b, a) : gle_trim(a, b);
  vec2 place = atEnd ? to : from, across = vec2(-heading.y, heading.x);
  float margin = gle_radius + 1.;
  float forward = dot(place, heading) + (atEnd ? reach * margin + 1. : starts ? -margin : -1.);
  // Kept near the screen, since a quad that is millions of pixels long is interpolated badly.
  place = heading * clamp(forward, -1e4, 1e4) + across * (dot(place, across) + margin * (2. * gle_corner.y - 1.));
  gle_pixel = place + gle_middle;
  return vec4(place / gle_middle, max(own.z / own.w, -1.), 1);
}`,
  deform: /* glsl */ `
vec4 gle_placed = gle_stroke();
position = vec4(gle_high, 1);
color *= gle_ink;
uv = vec2(gle_along.x, gle_corner.y);`,
  vertexEnd: /* glsl */ `
#ifdef GLE_USER_VERTEX
gl_Position = gle_stroke();
#else
gl_Position = gle_placed;
#endif`,
  fragmentHeader: /* glsl */ `
uniform vec4 gle_pen;
${RADIUS}
uniform float gle_dashes[${MAX_DASHES + 1}], gle_layered;
float gle_cover() {
  // The exact centre of the pixel, so that two segments agree on whose it is.
  vec2 pixel = floor(gle_pixel) + .5, heading = gle_headings.xy, next = gle_headings.zw;
  vec2 fromStart = pixel - gle_ends.xy, fromEnd = pixel - gle_ends.zw;
  float after = dot(fromStart, heading), past = dot(fromEnd, heading), radius = gle_radius, join = gle_traits.y;
  // Distances from the middle of the line, and beyond the end of the line or dash.
  float aside = abs(fromStart.x * heading.y - fromStart.y * heading.x), beyond = -1e4;
  if (gle_traits.x > 0.) beyond = -after;
  else if (after < 0.) return 0.;
  if (join < 0.) beyond = max(beyond, past);
  else if (past >= 0.) {
    if (dot(fromEnd, next) >= 0.) return 0.;
    aside = join == 0. ? length(fromEnd) : max(aside, abs(fromEnd.x * next.y - fromEnd.y * next.x));
    if (join == 2.) {
      aside = max(aside, radius + dot(fromEnd, normalize(heading - next)) - radius * length(heading + next) / 2.);
    }
  }
  float period = gle_dashes[${MAX_DASHES}];
  if (period > 0.) {
    float at = mod(gle_traits.z + clamp(after, 0., after - past), period), gap = period - at;
    for (int i = 0; i < ${MAX_DASHES} && gle_dashes[i] < period; i += 2) {
      gap = min(gap, max(gle_dashes[i] - at, at - gle_dashes[i + 1]));
    }
    beyond = max(beyond, gap);
  }
  // A vertex on its own would vanish between butt caps.
  float cap = gle_traits.x > 0. && join < 0. && fromStart == fromEnd && gle_pen.z == 1. ? 0. : gle_pen.z;
  if (cap == 0.) aside = length(vec2(aside, max(beyond, 0.)));
  float cover = clamp(radius + .5 - aside, 0., 1.);
  if (cap > 0.) cover *= clamp((cap - 1.) * radius + .5 - beyond, 0., 1.);
  // Where each pixel is painted once, the solid middle goes first, so that no fringe takes its place.
  if (gle_layered > gle_traits.w && cover < min(1., radius + .25)) return 0.;
  return gle_fade.z > 0. ? cover : cover * gle_pen.w;
}`,
  uniforms: {
    gle_middle: ({ width, height }) => [width / 2, height / 2],
    gle_layered: ({ node }) => +!!node.shape!.geometry!.instances,
  },
};
