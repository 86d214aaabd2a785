// Makes Shadertoy exports, and plays them in plain WebGL2.
import { plainWebGl, serve } from '../../support/index.js';

export const image = (color) =>
  `void mainImage(out vec4 c, vec2 p) { vec2 uv = p / iResolution.xy; c = ${color}; }`;

export const input = (channel, type, id, sampler = {}) => ({
  channel,
  type,
  id,
  filepath: `/media/a/${id}`,
  sampler: { filter: 'linear', wrap: 'clamp', vflip: 'true', srgb: 'false', internal: 'byte', ...sampler },
});

/** A buffer's id is its letter. */
export const tab = (name, code, inputs = []) => ({
  name,
  type: /^Buf/.test(name) ? 'buffer' : name === 'Cube A' ? 'cubemap' : name.toLowerCase(),
  code,
  inputs,
  outputs: [{ id: name.at(-1), channel: 0 }],
});

export const exportOf = (...renderpass) => ({ ver: '0.1', info: { name: 'Test' }, renderpass });

export const serveJson = (json) => serve('toy.json', JSON.stringify(json), { type: 'application/json' });

/** Draws `tabs` in the order given for some frames, 64×64. `pictures` are by id. */
export function playPlainly(common, tabs, frames, pictures = {}) {
  const draw = (gl, steps) => {
    gl.getExtension('EXT_color_buffer_float');
    gl.getExtension('OES_texture_float_linear');
    const target = () => {
      const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 7, gl.RGBA16F, 64, 64);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      return { texture, framebuffer };
    };
    const targets = Object.fromEntries(
      tabs.slice(0, -1).map(({ outputs }) => [outputs[0].id, [target(), target()]]),
    );
    const programs = tabs.map(({ code, type }) =>
      steps.program(
        '#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }',
        `#version 300 es
        precision highp float; uniform vec3 iResolution; uniform float iTime; uniform int iFrame; out vec4 result;
        uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
        ${common}\n${code}
        void main() { mainImage(result, gl_FragCoord.xy); ${type === 'image' ? 'result.a = 1.;' : ''} }`,
      ),
    );
    for (let frame = 0; frame < frames; frame++)
      tabs.forEach(({ inputs, outputs }, index) => {
        const own = targets[outputs[0].id];
        gl.useProgram(programs[index]);
        gl.bindFramebuffer(gl.FRAMEBUFFER, own?.[1].framebuffer ?? null);
        gl.uniform3f(steps.uniform('iResolution'), 64, 64, 1);
        gl.uniform1f(steps.uniform('iTime'), frame / 60);
        gl.uniform1i(steps.uniform('iFrame'), frame);
        for (const { channel, id, sampler } of inputs) {
          gl.activeTexture(gl.TEXTURE0 + channel);
          gl.uniform1i(steps.uniform(`iChannel${channel}`), channel);
          if (pictures[id])
            steps.texture(`iChannel${channel}`, pictures[id], {
              unit: channel,
              flipY: sampler.vflip === 'true',
            });
          else gl.bindTexture(gl.TEXTURE_2D, targets[id]?.[0].texture ?? null);
          if (!pictures[id] && !targets[id]) continue;
          const filter = sampler.filter === 'nearest' ? gl.NEAREST : gl.LINEAR;
          const wrap = sampler.wrap === 'repeat' ? gl.REPEAT : gl.CLAMP_TO_EDGE;
          if (sampler.filter === 'mipmap') gl.generateMipmap(gl.TEXTURE_2D);
          const least = sampler.filter === 'mipmap' ? gl.LINEAR_MIPMAP_LINEAR : filter;
          for (const [name, value] of Object.entries({
            MIN_FILTER: least,
            MAG_FILTER: filter,
            WRAP_S: wrap,
            WRAP_T: wrap,
          }))
            gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${name}`], value);
        }
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        own?.reverse();
      });
  };
  return plainWebGl(draw, { version: 2 });
}
