import { expect } from '@open-wc/testing';
import { nearestName } from '../../../src/features/diagnostics/nearest.ts';

describe('nearestName', () => {
  const NAMES = [
    'color',
    'colors',
    'depth-test',
    'width',
    'x',
    'y',
    'u_ink',
    'u_Time',
    'x-shader/x-fragment',
  ];

  for (const [given, meant] of [
    ['colour', 'color'],
    ['colours', 'colors'],
    ['depthtest', 'depth-test'],
    ['widht', 'width'],
    ['u_inc', 'u_ink'],
    ['u_time', 'u_Time'],
    ['x-shader/x-fragmnt', 'x-shader/x-fragment'],
    ['z', undefined],
    ['height', undefined],
    ['', undefined],
  ])
    it(`takes "${given}" for ${meant ?? 'nothing'}`, () => expect(nearestName(given, NAMES)).to.equal(meant));

  it('prefers the very name to one that differs only in case', () => {
    expect(nearestName('u_time', ['u_Time', 'u_time'])).to.equal('u_time');
  });

  it('is quick about a very long name', () => {
    expect(nearestName('color'.repeat(1e6), NAMES)).to.equal(undefined);
  });
});
