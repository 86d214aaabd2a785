import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { listPages } from '../../.tools/site/pages.js';
import { claim, PATIENCE, resultFrame, useSite } from './site.js';
import {
  BLACK,
  BLUE,
  colorsOf,
  markupOf,
  openPlayground,
  paste,
  RED,
  scene,
  SHADED,
  texts,
  TRIANGLE,
} from './visitor.js';

describe('the editor', () => {
  const site = useSite();

  describe('editing', () => {
    it('changes the running page in place, and loads it again once it has a script', async (test) => {
      const page = await openPlayground(site, test, TRIANGLE);
      await (await resultFrame(page)).evaluate(() => (window.mark = true));
      await paste(page, scene('<gl-group>\n<gl-triangle color="blue"></gl-triangle>\n</gl-group>'));
      assert.deepEqual(await colorsOf(page), [BLACK, BLUE]);
      assert.equal(await (await resultFrame(page)).evaluate(() => window.mark), true);

      await paste(page, `${TRIANGLE}<script>document.querySelector('gl-scene').clearColor = 'blue'</script>`);
      assert.deepEqual(await colorsOf(page), [BLUE, RED]);
      await paste(page, TRIANGLE);
      assert.deepEqual(await colorsOf(page), [BLACK, RED]);
    });

    it('highlights HTML, and GLSL inside it', async (test) => {
      const page = await openPlayground(site, test, SHADED);
      assert.ok((await texts(page, '.code-red')).includes('gl-triangle'));
      assert.ok((await texts(page, '.code-blue')).includes('vec4'));
      assert.deepEqual(await texts(page, '.code-violet'), ['gl_FragColor']);
    });

    it('completes tags, attributes and keywords from the manifest', async (test) => {
      const page = await openPlayground(site, test, '');
      await page.focus('.cm-content');
      for (const [typed, offered] of [
        ['<gl-mes', 'gl-mesh'],
        [' mod', 'mode'],
        ['line-l', 'line-loop'],
      ]) {
        // prettier-ignore
        await page.keyboard.type(typed);
        await page.waitForFunction(
          (label) =>
            document.querySelector(
              '.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]',
            )?.textContent === label,
          PATIENCE,
          offered,
        );
        await page.click('.cm-tooltip-autocomplete [aria-selected]');
      }
      assert.equal(await markupOf(page), '<gl-mesh mode="line-loop"');
    });
  });

  describe('errors', () => {
    it('marks the line of a shader, keeps the last picture, and clears the mark when mended', async (test) => {
      const page = await openPlayground(site, test, SHADED);
      await paste(page, SHADED.replace('1.0, 0.0', 'oops, 0.0'));
      assert.deepEqual(await colorsOf(page), [BLACK, RED]);
      assert.match(
        (await texts(page, '.problems button')).join(),
        /^Line 6 <gl-triangle> fragment shader: .*oops/,
      );
      assert.deepEqual(await texts(page, '.cm-line:has(.cm-lintRange-error)'), [
        'gl_FragColor = vec4(oops, 0.0, 0.0, 1.0);',
      ]);

      await paste(page, SHADED.replace('1.0, 0.0, 0.0', '0.0, 0.0, 1.0'));
      assert.deepEqual(await colorsOf(page), [BLACK, BLUE]);
      assert.deepEqual(await texts(page, '.problems button, .cm-lintRange'), []);
      claim(page, /oops/);
    });

    it('marks values, names, shaders held elsewhere and scripts, each on its line, as text', async (test) => {
      const lines = [
        '<script id="far" type="x-shader/x-fragment">void main() {',
        '  oops;',
        '}</script>',
        '<gl-scene width="80">',
        '  <gl-triangle fragment-shader="#far"></gl-triangle>',
        '  <gl-triangle',
        '    color="<b>oops"',
        '    colour="red"></gl-triangle>',
        '  <gl-cube></gl-cube>',
        '</gl-scene>',
        '<script>oops()</script>',
      ];
      const page = await openPlayground(site, test, lines.join('\n'));
      const problems = await texts(page, '.problems button');
      assert.deepEqual(
        problems.map((text) => parseInt(text.slice(5))).sort((a, b) => a - b),
        [2, 7, 8, 9, 11],
      );
      assert.match(problems.join(), /<b>oops/);
      claim(page, /colour/);
      claim(page, /oops/);
    });
  });

  it('draws a bare shader that is typed, and says what a bare shape is missing', async (test) => {
    const page = await openPlayground(site, test, '');
    await page.type('.cm-content', 'void main() { gl_FragColor = vec4(0, 0, 1, 1);');
    assert.deepEqual(await colorsOf(page), [BLUE]);
    await paste(page, '<gl-triangle></gl-triangle>');
    await resultFrame(page);
    assert.match((await texts(page, '.problems button')).join(), /only inside a <gl-scene>/);
  });

  it('resets a lesson, and takes an edited one to the playground', async (test) => {
    const page = await site.open(test, listPages('course')[0].path);
    const original = await markupOf(page);
    await paste(page, TRIANGLE);
    await page.click('.bar ::-p-text(Reset)');
    assert.equal(await markupOf(page), original);
    await paste(page, TRIANGLE);
    await Promise.all([page.waitForNavigation(), page.click('.bar ::-p-text(Open in playground)')]);
    assert.deepEqual(await colorsOf(page), [BLACK, RED]);
  });
});
