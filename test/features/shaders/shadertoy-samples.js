/** Shaders in the styles that Shadertoy's authors use. Each draws more than one colour. */
export const SHADERTOY_SHADERS = {
  'a ray marcher': `
    #define ZERO min(iFrame, 0)
    struct Hit { float d; int id; };
    const vec3 TINTS[2] = vec3[](vec3(1, .4, .2), vec3(.2, .5, 1));
    Hit map(in vec3 p) { float a = length(p) - 1., b = p.y + 1.; if (a < b) return Hit(a, 0); return Hit(b, 1); }
    void mainImage( out vec4 fragColor, in vec2 fragCoord )
    {
      vec3 p = vec3(0, 0, -3), ray = normalize(vec3((2. * fragCoord - iResolution.xy) / iResolution.y, 1.5));
      Hit hit;
      for (int i = ZERO; i < 12; i++) { hit = map(p); p += ray * hit.d; }
      fragColor = vec4(TINTS[hit.id] * exp(-.1 * length(p)), 1.0);
    }`,
  'golfed text that adds to its output': `void mainImage(out vec4 O,vec2 u){O*=0.;for(float i=0.;i++<4.;u=u.yx*1.3)O+=.2*abs(sin(u.xyxy*.1+iTime+i));}`,
  'mainImage as a macro': `#define mainImage(O,u) O = vec4(u / iResolution.xy, .5, 0)`,
  'mainImage redefined for smoothing': `
    void inner(out vec4 c, vec2 p);
    void mainImage(out vec4 c, vec2 p) { inner(c, p); c *= .5; }
    #define mainImage inner
    void mainImage(out vec4 c, vec2 p) { c = vec4(p / 64., 1, 1); }`,
  "the library's likely names as its own": `
    float time, delta, frame, hover, progress, ratio, width; vec2 uv, resolution, mouse, position; vec3 color, normal;
    vec4 outColor, fragColor, backbuffer; float v_texcoord, surfacePosition;
    float main_(float x) { return x * .5; }
    vec4 transition(vec2 uv) { return uv.xyxy; }
    void mainImage(out vec4 fragColor, in vec2 fragCoord) {
      time = iTime; resolution = iResolution.xy; uv = fragCoord / resolution; color = transition(uv).rgb;
      fragColor = vec4(color * main_(time), 1);
    }`,
  'macros over short and common words': `
    #define R iResolution.xy
    #define time iTime
    #define iGlobalTime iTime
    #define texture2D texture
    void mainImage(out vec4 c, vec2 p) { c = vec4(p / R, time * iGlobalTime * .1, 1); }
    #define a 3.
    #define xy yx
    #define w(x) x
    #define color 1
    #define vec2 vec3`,
  'a parameter that hides an input': `
    float wave(float iTime, vec2 iResolution) { return sin(iTime * iResolution.x); }
    void mainImage(out vec4 c, vec2 p) { float iFrame = .5; c = vec4(wave(.1, p), iFrame, 0, 1); }`,
  'integers, bits and switch': `
    uint mixBits(uint x) { x ^= x >> 7u; x *= 0x2545F491U; return x ^ x >> 11; }
    void mainImage(out vec4 c, vec2 p) {
      uint h = mixBits(uint(p.x) + (uint(p.y) << 8));
      switch (int(h % 3u)) { case 0: c = vec4(1, 0, 0, 1); break; default: c = vec4(unpackUnorm2x16(h), 1.0f, 1e0); }
    }`,
  'derivatives and 3.00 functions': `
    void mainImage(out vec4 c, vec2 p) {
      p = inverse(mat2(9, 2, -2, 9)) * p;
      c = vec4(tanh(abs(p - round(p))), fwidth(p.x * p.y), 1);
    }`,
  'a choice by HW_PERFORMANCE': `
    #if HW_PERFORMANCE == 0
    #define AA 1
    #else
    #define AA 2
    #endif
    #if AA > 1
    void mainImage(out vec4 c, vec2 p) { c = vec4(p / 64., 0, 1); }
    #else
    void mainImage(out vec4 c, vec2 p) { c = vec4(0, p / 64., 1); }
    #endif`,
  'an old version left in comments and skipped blocks': `
    // void main() { gl_FragColor = vec4(1); }
    /* uniform float iTime; #version 100 */
    #ifdef GLSL_SANDBOX
    uniform float time; uniform vec2 resolution;
    #define iTime time
    void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }
    #endif
    void mainImage(out vec4 c, vec2 p) { c = vec4(p / 64., iTime * .2, 1); }`,
  'the comment switch': `
    //*
    #define K .8
    /*/
    #define K .1
    //*/
    void mainImage(out vec4 c, vec2 p) { c = vec4(p / 64., K, 1); } /**/`,
  'its own precision and a VR entry': `
    #ifdef GL_ES
    precision highp float;
    #endif
    void mainVR(out vec4 c, in vec2 p, in vec3 from, in vec3 to) { c = vec4(abs(to), 1); }
    void mainImage(out vec4 c, vec2 p) { mainVR(c, p, vec3(0), vec3(p / 64., .3)); }`,
  'continued lines and macros that declare': `
    #define DEFINE(name, T) T name(T x) { \\
      return x * x; \\
    }
    DEFINE(square, float) DEFINE(square, vec2)
    #define ENTRY(c, p) void mainImage(out vec4 c, vec2 p)
    ENTRY(colour, at) { colour = vec4(square(at / 64.), square(.7), 1); }`,
  'values out of range and an early return': `
    void mainImage(out vec4 c, vec2 p) { c = vec4(p.x - 32., -1, p.y / 64., -5); if (p.y > 20.) return; c.g = 9.; }`,
};
