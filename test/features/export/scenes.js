// One scene for each way in which the renderer uses WebGL.
import { quadrants, speckles, toUrl } from '../../support/index.js';

export const COUNTER = `<gl-pass id="sum" width="4" height="4"><gl-shader><script type="x-shader/x-fragment">
    uniform sampler2D u_last;
    void main() { gl_FragColor = vec4(texture2D(u_last, vec2(0.5)).r + 0.1, gl_FragCoord.xy / 4.0, 1.0); }
  </script><gl-texture name="u_last" src="#sum"></gl-texture></gl-shader></gl-pass>
  <gl-texture-quad src="#sum"></gl-texture-quad>`;

const TOY = {
  renderpass: [
    {
      name: 'Buffer A',
      type: 'buffer',
      inputs: [],
      outputs: [{ id: 'a' }],
      code: 'void mainImage(out vec4 c, vec2 p) { c = vec4(p / 64.0, sin(iTime), 1); }',
    },
    {
      name: 'Image',
      type: 'image',
      inputs: [{ channel: 0, type: 'buffer', id: 'a' }],
      code: 'void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0); }',
    },
  ],
};

export const SCENES = {
  'translucent shapes, wide lines and points': `<gl-circle color="#f008" scale="1.2"></gl-circle>
    <gl-rotator speed="-70"><gl-line vertices="-0.8 -0.6, 0 0.7, 0.8 -0.5" width="5" color="teal"></gl-line>
    <gl-points vertices="0.5 0.5, -0.5 0.2" size="9" color="gold"></gl-points></gl-rotator>`,
  'a picture': `<gl-texture-quad src="${toUrl(speckles())}" rotation="20"></gl-texture-quad>`,
  'lit solids with a shadow': `<gl-camera position="2 3 4"></gl-camera><gl-light position="1 4 2" shadow></gl-light>
    <gl-rotator axis="0 1 0"><gl-box color="tomato" position="0 0.6 0"></gl-box></gl-rotator>
    <gl-plane rotation="-90 0 0" scale="4"></gl-plane>`,
  'a shader that reads the time': `<gl-shader u_ink="teal"><script type="x-shader/x-fragment">
      uniform vec3 u_ink;
      void mainImage(out vec4 color, vec2 pixel) { color = vec4(u_ink * (0.5 + 0.5 * sin(pixel.x / 9.0 + iTime)), 1.0); }
    </script></gl-shader>`,
  'a stencil': `<gl-circle stencil-op="keep keep replace" stencil-func="always 1" color-mask="none"></gl-circle>
    <gl-rotator><gl-triangle stencil-func="equal 1" scale="1.6" color="red"></gl-triangle></gl-rotator>`,
  'a Shadertoy export': `<gl-shader src="#toy"></gl-shader><script id="toy" type="application/json">${JSON.stringify(TOY)}</script>`,
  'a filter': `<gl-rotator><gl-triangle color="gold"></gl-triangle></gl-rotator><gl-filter preset="bloom"></gl-filter>`,
  'an environment': `<gl-camera></gl-camera><gl-environment src="${toUrl(quadrants(32, 16))}" background></gl-environment>
    <gl-sphere metalness="1" roughness="0.3" scale="2"></gl-sphere>`,
};

export const SNOW = `<gl-mesh mode="points" count="16" color="white">
  <gl-attribute name="a_fall" feedback="v_next"></gl-attribute>
  <script type="x-shader/x-vertex">#version 300 es
    in float a_fall;
    out float v_next;
    void main() {
      v_next = mod(a_fall + 0.125, 1.5);
      gl_Position = vec4(float(gl_VertexID - 8) / 8.0, 0.125 - v_next, 0, 1);
      gl_PointSize = 6.0;
    }
  </script></gl-mesh>`;
