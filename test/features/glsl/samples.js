const HEAD = 'precision highp float;\nvarying vec2 uv;\n';
const DERIVATIVES = '#extension GL_OES_standard_derivatives : enable\n';

/** Fragment shaders that plain WebGL 1 runs, each awkward to raise to GLSL 3.00 in its own way. */
export const WEBGL1_SHADERS = {
  'a sampler named texture': `${HEAD}uniform sampler2D texture;
    void main() { gl_FragColor = texture2D(texture, uv) + texture2DProj(texture, vec3(uv, 2)) * .1; }`,
  "the author's round, inverse, transpose and tanh": `${HEAD}
    float round(float x) { return floor(x + .7); }
    float tanh(float x) { return x / (1. + x); }
    mat2 transpose(mat2 m) { return m * .5; }
    mat2 inverse(mat2 m);
    void main() { gl_FragColor = vec4(inverse(transpose(mat2(1))) * uv, round(uv.x) * tanh(uv.y), 1); }
    mat2 inverse(mat2 m) { return m * 1.5; }`,
  'names that 3.00 reserves': `${HEAD}
    struct Light { float active; vec2 centroid; };
    uniform Light patch; uniform float filter, smooth;
    void main() {
      vec2 sample = uv * filter; float layout = smooth, uint = patch.active, case = .1, common = .2;
      gl_FragColor = vec4(sample + layout, uint + case, common);
    }`,
  'globals that start from uniforms': `${HEAD}uniform float time;
    #define HALF(x) (x) * .5
    const float K = 2.;
    float t = time * K, unset, u = HALF(t), list[2];
    mediump vec2 shift = vec2(t, u), fixedShift = vec2(.1, .2);
    struct Pair { float a, b; }; Pair pair = Pair(t, u);
    #ifdef NEVER
    float other = missing;
    #else
    float other = pair.b + .1;
    #endif
    void main() { list[1] = other; unset = 0.; gl_FragColor = vec4(uv * shift + fixedShift, list[1] + unset, 1); }`,
  'overloads of built-in functions': `${HEAD}
    int mod(int a, int b) { return a - a / b * b; }
    int max(int a, int b) { return a > b ? a : b; }
    vec3 pow(vec3 v, float e) { return pow(v, vec3(e)); }
    const float TOP = max(.5, .75);
    void main() {
      float stripe = float(max(mod(int(gl_FragCoord.x), 3), 1)) / 3.;
      gl_FragColor = vec4(pow(vec3(mod(uv * 3., 1.), stripe), 2.), max(uv.x, TOP));
    }`,
  gl_FragData: `${HEAD}void main() { gl_FragData[0] = vec4(uv, .5, 1); }`,
  'draw buffers': `#extension GL_EXT_draw_buffers : require\n${HEAD}
    void main() { gl_FragData[0] = vec4(uv, .5, 1); gl_FragData[1] = vec4(1); }`,
  'derivatives in a macro': `${DERIVATIVES}${HEAD}#define EDGE(x) fwidth(x)
    void main() { gl_FragColor = vec4(EDGE(uv.x), uv, 1); }`,
  'derivatives behind their macro': `#ifdef GL_OES_standard_derivatives\n${DERIVATIVES}#endif\n${HEAD}
    void main() {
    #if defined(GL_OES_standard_derivatives) && GL_OES_standard_derivatives == 1
      gl_FragColor = vec4(dFdx(uv.x), dFdy(uv.y), uv);
    #else
      gl_FragColor = vec4(1);
    #endif
    }`,
  "the author's own fwidth": `${HEAD}float fwidth(int x) { return .3; }
    void main() { gl_FragColor = vec4(fwidth(1), uv, 1); }`,
  'fragment depth': `#extension GL_EXT_frag_depth : enable\n${HEAD}
    void main() { gl_FragDepthEXT = .5; gl_FragColor = vec4(uv, 0, 1); }`,
  'a shader written for both versions': `precision highp float;
    #if __VERSION__ >= 300
    #define varying in
    out vec4 result;
    #else
    #define result gl_FragColor
    #define texture texture2D
    #endif
    varying vec2 uv; uniform sampler2D map;
    void main() { result = texture(map, uv); }`,
  'samplers indexed by a loop': `${HEAD}#define LAST 2
    const int COUNT = LAST + 1; uniform sampler2D maps[COUNT], unused; uniform float weights[3];
    void main() {
      vec4 sum = texture2D(maps[0], uv) * .1;
      for (int i = 0; i < COUNT; i++) sum += texture2D(maps[i], uv) * weights[i];
      gl_FragColor = sum;
    }`,
  'declarations and main through macros': `${HEAD}#define U uniform float
    #define START void main()
    #define OUT gl_FragColor
    U a; float b = a * 2.;
    START { OUT = vec4(uv, b, 1); }`,
  'an early return and a discard': `${HEAD}
    void main(void) { if (uv.x < .2) discard; gl_FragColor = vec4(uv, 0, 1); if (uv.y < .5) return; gl_FragColor.b = 1.; }`,
  'comments that look like code': `${HEAD}// #version 300 es
    /* #extension GL_nothing : require
       out vec4 color; void main() { */
    void /* } */ main() { gl_FragColor = vec4(uv, 0, 1); } // fwidth(`,
};
