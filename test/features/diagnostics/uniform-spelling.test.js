import '../../../src/entries/index.js';
import { expect, expectWarning, mountScene, shaderTags, takeConsole } from '../../support/index.js';

const inked = (name, attributes = '', children = '') =>
  `<gl-triangle ${attributes}>${children}${shaderTags({
    fragment: `uniform vec3 ${name}; void main() { gl_FragColor = vec4(${name}, 1); }`,
  })}</gl-triangle>`;

describe('a misspelt uniform', () => {
  for (const [where, markup] of Object.entries({
    'on its shape': inked('u_ink', 'u_inc="red"'),
    'on a group': `<gl-group u_inc="red">${inked('u_ink').repeat(2)}<gl-box></gl-box></gl-group>`,
    'in a gl-uniform': inked('u_ink', '', '<gl-uniform name="u_inc" value="red"></gl-uniform>'),
    'under a group that spells it right': `<gl-group u_ink="blue">${inked('u_ink', 'u_inc="red"')}</gl-group>`,
    'on each of many shapes': inked('u_ink', 'u_inc="red"').repeat(40),
    'on a curve': '<gl-curve y="u_ink" u_inc="1"></gl-curve>',
  })) {
    it(`is noticed once ${where}`, async () => {
      await mountScene(markup);
      expectWarning('u_inc', 'Did you mean u_ink?');
    });
  }

  it('is noticed when it is set later, and in the wrong case', async () => {
    const scene = await mountScene(inked('u_Ink'));
    scene.firstChild.uniforms.u_ink = 'red';
    await scene.renderComplete;
    expectWarning('u_ink', 'Did you mean u_Ink?');
  });

  for (const [what, markup] of Object.entries({
    'a value on a group that serves another shape': `<gl-group u_ink1="red">${inked('u_ink2') + inked('u_ink1')}</gl-group>`,
    'one that serves a hidden shape': `<gl-group u_ink1="red">${inked('u_ink2') + inked('u_ink1', 'hidden')}</gl-group>`,
    'one that serves a curve': `<gl-group u_ink1="1">${inked('u_ink2')}<gl-curve y="u_ink1"></gl-curve></gl-group>`,
    'a spare one beside the right one': inked('u_ink1', 'u_ink1="red" u_ink2="blue"'),
    'an attribute, which has no case': inked('u_Ink', 'u_Ink="red"'),
    'one that is declared and not used': `<gl-triangle u_inc="red">${shaderTags({
      fragment: 'uniform vec3 u_ink, u_inc; void main() { gl_FragColor = vec4(u_ink, 1); }',
    })}</gl-triangle>`,
  })) {
    it(`is not ${what}`, async () => {
      await mountScene(markup);
      expect(takeConsole('warn')).to.eql([]);
    });
  }
});
