// What the library's uniforms and functions in GLSL are for. Its own comments are lost when it is minified.

/** By name, without the prefix or a number at the end. */
const MEANINGS: Record<string, string | undefined> = {
  clip: 'projection * view * model',
  outer: 'the matrices that the vertex shader leaves out',
  model: 'the model matrix, from the shape to the world',
  baseColor: "the shape's colour",
  opacity: "the shape's opacity",
  pointSize: "a point's size in CSS pixels",
  side: "a point's size in pixels",
  ratio: 'pixels to a CSS pixel',
  time: "the scene's clock",
  fade: 'how an edge fades: its colour, its alpha, and the cover that is cut away',
  cover: 'how much of this pixel the shape covers',
  focus: 'the middle of the view, from which far points are measured',
  focusLow: 'what a 32-bit float loses of the middle of the view',
  fromFocus: 'projection * view * model',
  project: 'takes a position that is held as the sum of two floats to clip space',
  pen: 'half the width, the join, the cap, and how much a thin line fades',
  middle: 'half the size of the picture',
  dashes: 'where each dash starts and ends',
  layered: 'whether the middle and the fringe are drawn apart',
  layout: 'texels to a point, and the number of segments',
  range: 'the first and last t, and the steps between them',
  load: 'fetches one point of the line',
  locate: 'takes that point to clip space',
  trim: 'brings a point that is behind the camera forward, along the way to another',
  stroke: 'places one corner of the two triangles that draw a segment of a wide line',
  eye: 'where the camera is',
  back: 'the way back along the view, or 0 0 0 1 under perspective',
  unclip: 'from clip space back to the world',
  surfaceValues: 'roughness and metalness, and then the emissive colour',
  lights: "the ambient light, and then each light's colour, direction and place",
  toShadow: 'from a place that is measured from the camera to the shadow map',
  shadow: 'depth as the light sees it',
  reach: 'the share of a light that reaches a place, going by its shadow map',
  reflect: 'how much of the light from one direction the surface sends to the camera',
  surround: 'what the surface gives back of the light from all around it',
  toLinear: 'from sRGB to linear light, in which light adds up',
  toSrgb: 'from linear light to sRGB, which the canvas holds',
  worldNormal: 'turns a normal with its shape, and keeps it at right angles to the surface',
  bilinear: 'blends four texels, for a GPU that cannot filter 32-bit floats',
};

export function meaningOf(name: string): string | undefined {
  const key = name.replace(/^gle_|\d+$/g, '');
  return name.startsWith('gle_') && Object.hasOwn(MEANINGS, key) ? MEANINGS[key] : undefined;
}
