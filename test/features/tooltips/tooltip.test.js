import '../../../src/entries/index.js';
import { expect, frames, itWith, keyboard, mouse, touch, until } from '../../support/index.js';
import { mountChart } from '../charts/chart.js';

const TABLE = `<gl-data id="t">name,x,y,day,team
  &lt;img src=x>,0,0,2020-03-05,A
  Bo,0,10,,B
  Cy,10,10,2020-03-07,A
  Di,10,0.25,2020-03-08,B</gl-data><gl-camera bounds="-0.2 -0.2 10.2 10.2" pan-zoom></gl-camera>`;

const boxOf = (scene) => scene.shadowRoot.querySelector('[part=tooltip]');
const cellsOf = (scene) => [...(boxOf(scene)?.children ?? [])].map(({ textContent }) => textContent);

/** Points near a point of the scene, and waits for the tooltip to have some text. */
async function pointAt(scene, point, text) {
  const [x, y] = scene.project(point);
  await mouse.move(scene, x + (x < 160 ? 5 : -5), y + (y < 100 ? 5 : -5));
  await until(() => cellsOf(scene).includes(text));
}

describe('tooltip', () => {
  it('shows the nearest row as text, inside the scene, and leaves with the pointer', async () => {
    const scene = await mountChart(`${TABLE}<gl-points data="#t" tooltip></gl-points>`);
    for (const [point, name] of [
      [[0, 10], 'Bo'],
      [[10, 10], 'Cy'],
      [[10, 0.25], 'Di'],
      [[0, 0], '<img src=x>'],
    ]) {
      // prettier-ignore
      await pointAt(scene, point, name);
      const [box, view] = [boxOf(scene), scene].map((element) => element.getBoundingClientRect());
      expect(
        Math.min(box.left - view.left, box.top - view.top, view.right - box.right, view.bottom - box.bottom),
      ).to.be.at.least(0);
    }
    expect(cellsOf(scene)).to.eql([
      'name',
      '<img src=x>',
      'x',
      '0',
      'y',
      '0',
      'day',
      'Mar 5, 2020',
      'team',
      'A',
    ]);
    await mouse.move(scene, 160, 100);
    await until(() => !boxOf(scene));
    await pointAt(scene, [10, 10], 'Cy');
    await mouse.move(scene, 330, 5);
    expect(boxOf(scene)).to.equal(null);
  });

  it('stays while the pointer moves about on a point', async () => {
    const scene = await mountChart(`${TABLE}<gl-points data="#t" size="40" tooltip></gl-points>`);
    let isOver = false;
    scene.lastElementChild.addEventListener('pointermove', () => (isOver = true));
    await pointAt(scene, [0, 10], 'Bo');
    await until(() => isOver);
    await mouse.move(scene, 8, 6);
    expect(cellsOf(scene)).to.include('Bo');
  });

  it('shows the nearer end of a segment, in its own series', async () => {
    const scene = await mountChart(`${TABLE}<gl-line data="#t" color-by="team" tooltip></gl-line>`);
    await pointAt(scene, [8, 8], 'Cy');
    await pointAt(scene, [2, 8], 'Bo');
    await pointAt(scene, [8, 2], 'Di');
  });

  it('shows vertices and cells, and nothing for a shape without it', async () => {
    const scene = await mountChart(`${TABLE}<gl-points vertices="1 8.5, 3 9" tooltip></gl-points>
      <gl-points vertices="8 9" size="20"></gl-points><gl-heatmap values="1 2; 3 4.5" bounds="0 0 8 4" tooltip></gl-heatmap>`);
    await pointAt(scene, [1, 8.5], '8.5');
    await pointAt(scene, [7, 3], '4.5');
    expect(cellsOf(scene)).to.eql(['x', '6', 'y', '3', 'value', '4.5']);
    await mouse.move(scene, ...scene.project([8, 9]));
    await until(() => !boxOf(scene));
  });

  it('goes with Escape, with a drag, and with its row', async () => {
    const scene = await mountChart(
      `${TABLE}<gl-points data="#t" tooltip></gl-points>`,
      'style="color: white"',
    );
    await pointAt(scene, [0, 10], 'Bo');
    expect(getComputedStyle(boxOf(scene)).backgroundColor).to.equal('rgb(34, 34, 34)');
    await keyboard.press('Escape');
    expect(boxOf(scene)).to.equal(null);
    await pointAt(scene, [10, 10], 'Cy');
    scene.querySelector('gl-points').hidden = true;
    await until(() => !boxOf(scene));
    scene.querySelector('gl-points').hidden = false;
    await until(() => boxOf(scene));
    await mouse.down();
    await mouse.move(scene, 250, 40, 3);
    await frames(3);
    expect(boxOf(scene)).to.equal(null);
  });

  itWith('touch')('stays after a tap, until a tap elsewhere', async () => {
    const scene = await mountChart(`${TABLE}<gl-points data="#t" tooltip></gl-points>`);
    await touch.tap(scene, 10, 10);
    await until(() => cellsOf(scene).includes('Bo'));
    await frames(3);
    expect(cellsOf(scene)).to.include('Bo');
    await touch.tap(scene, 400, 300);
    await until(() => !boxOf(scene));
  });
});
