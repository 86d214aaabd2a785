import { expect } from '@open-wc/testing';
import { Matrix4 } from '../../../src/core/values/matrix4.ts';
import { parseTransform } from '../../../src/core/values/transform.ts';
import { parseUniform } from '../../../src/features/glsl/parse-uniform.ts';

function expectMatrix(actual, css) {
  expect(actual).to.have.length(16);
  new DOMMatrix(css).toFloat64Array().forEach((part, i) => expect(actual[i], css).to.be.closeTo(part, 1e-5));
}

describe('transforms', () => {
  it('agrees with CSS', () => {
    for (const css of [
      'none',
      'translate(1px, 2px) rotate(30deg) scale(2, 3)',
      'translateX(1px) translateY(2px) translateZ(3px) translate3d(1px, 2px, 3px)',
      'rotateX(10deg) rotateY(0.5rad) rotateZ(0.1turn) rotate3d(1, 2, 3, 40deg)',
      'scaleX(2) scaleY(3) scaleZ(4) scale3d(1, 2, 3)',
      'skew(10deg, 20deg) skewX(5deg) skewY(7deg) perspective(4px)',
      'matrix(1, 2, 3, 4, 5, 6) matrix3d(1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7)',
    ]) {
      expectMatrix(parseTransform(css.replaceAll('px', '')), css);
      expectMatrix(parseTransform(new DOMMatrix(css)), css);
    }
  });

  it('takes the short forms', () => {
    expectMatrix(
      parseTransform('translate(−1), ROTATE (30 0 1)\r\nscale(2) // twice'),
      'translateX(-1px) rotateY(30deg) scale3d(2, 2, 2)',
    );
    expectMatrix(parseTransform('mat4(1.0)'), 'none');
    expect(parseTransform('translate(1798893450123.5)')[12]).to.equal(1798893450123.5);
  });

  it('makes views and projections', () => {
    const view = 'translateZ(-5px) rotateY(-90deg)';
    const lens = 'matrix3d(0.5,0,0,0, 0,1,0,0, 0,0,-2,-1, 0,0,-3,0)';
    expectMatrix(parseTransform('lookAt(5 0 0, 0 0 0, 0 1 0)'), view);
    expectMatrix(parseTransform('lookat(0 0 0, 0 0 -1, 1 0 0)'), 'rotate(90deg)');
    expectMatrix(parseTransform('ortho(0 4 0 2 1 -1)'), 'matrix(0.5, 0, 0, 1, -1, -1)');
    expectMatrix(parseTransform('perspective(90, 2, 1, 3) lookAt(5 0 0  0 0 0)'), `${lens} ${view}`);
    expectMatrix(parseTransform('perspective(0.25turn 2 1 3)'), lens);
    expect(() => parseTransform('perspective(90 2)')).to.throw('needs 4 numbers, not 2');
    expect(() => parseTransform('lookAt(1 2 3)')).to.throw('needs 6 to 9 numbers');
    expect(() => parseTransform('ortho(1 1 0 1 0 1)')).to.throw('is not finite');
  });

  it('says what is wrong', () => {
    expect(() => parseTransform('scale(2) spin(3)')).to.throw('"spin" is not translate');
    expect(() => parseTransform('spin(3)')).to.throw('"spin" is not');
    expect(() => parseTransform('scale(2')).to.throw('"scale(2" is not a transform');
    expect(() => parseTransform('rotate(30 0 0 0)')).to.throw('has no direction');
    expect(() => parseTransform([1, 2, 3])).to.throw('needs 16 numbers, not 3');
  });
});

describe('Matrix4', () => {
  it('multiplies on the right', () => {
    const matrix = new Matrix4().setTranslate(1, 2, 3).rotate(30).rotate(40, 1, 2, 3).scale(2, 3);
    const css = 'translate3d(1px, 2px, 3px) rotate(30deg) rotate3d(1, 2, 3, 40deg) scale(2, 3)';
    expect(matrix.elements).to.be.instanceOf(Float32Array);
    expectMatrix(parseTransform(matrix), css);
    expectMatrix(new Matrix4(matrix).invert().multiply(matrix).elements, 'none');
    expectMatrix(matrix.setRotate(30, 1, 0, 0).transpose().elements, 'rotateX(-30deg)');
    expectMatrix(matrix.setScale(2).translate(1).elements, 'scale3d(2, 2, 2) translateX(1px)');
  });

  it('makes views and projections', () => {
    const view = 'translateZ(-5px) rotateY(-90deg)';
    expectMatrix(new Matrix4().setLookAt(5, 0, 0, 0, 0, 0, 0, 1, 0).elements, view);
    expectMatrix(new Matrix4().setLookAt([5, 0, 0], [0, 0, 0]).elements, view);
    expectMatrix(new Matrix4().setOrtho(0, 4, 0, 2, 1, -1).elements, 'matrix(0.5, 0, 0, 1, -1, -1)');
    expectMatrix(
      new Matrix4().setPerspective(90, 2, 1, 3).elements,
      'matrix3d(0.5,0,0,0, 0,1,0,0, 0,0,-2,-1, 0,0,-3,0)',
    );
  });
});

describe('the textbook methods of Matrix4', () => {
  it('chain views and projections', () => {
    const matrix = new Matrix4().setScale(2).perspective(90, 2, 1, 3).lookAt(5, 0, 0, 0, 0, 0, 0, 1, 0);
    const css =
      'scale3d(2, 2, 2) matrix3d(0.5,0,0,0, 0,1,0,0, 0,0,-2,-1, 0,0,-3,0) translateZ(-5px) rotateY(-90deg)';
    expectMatrix(matrix.elements, css);
    expectMatrix(new Matrix4().setInverseOf(matrix).concat(matrix).elements, 'none');
    expectMatrix(matrix.setTranslate(1, 1).ortho(0, 4, 0, 2, 1, -1).elements, 'scaleX(0.5)');
    expectMatrix(
      matrix.setFrustum(-1, 3, 0, 2, 2, 6).elements,
      'matrix3d(1,0,0,0, 0,2,0,0, 0.5,1,-2,-1, 0,0,-6,0)',
    );
  });

  it('transform vectors', () => {
    const matrix = new Matrix4().setTranslate(1, 2, 3).scale(2);
    expect(matrix.multiplyVector3([1, 1, 1])).to.eql([3, 4, 5]);
    expect(matrix.multiplyVector4({ elements: Float32Array.of(1, 1, 1, 0) })).to.eql([2, 2, 2, 0]);
  });
});

describe('uniform values', () => {
  const type = (rows, rest) => ({ rows, columns: 1, length: 1, kind: 'float', ...rest });

  it('reads scalars and vectors', () => {
    expect(parseUniform(2, type(1))).to.eql([2]);
    expect(parseUniform('vec3(2)', type(3))).to.eql([2, 2, 2]);
    expect(parseUniform('5 6 7', type(4))).to.eql([5, 6, 7, 1]);
    expect(parseUniform('bvec2(true, false)', type(2, { kind: 'bool' }))).to.eql([1, 0]);
    expect(['', true, 'false'].flatMap((v) => parseUniform(v, type(1, { kind: 'bool' })))).to.eql([1, 1, 0]);
  });

  it('reads colours and pads arrays', () => {
    expect(parseUniform('red', type(4))).to.eql([1, 0, 0, 1]);
    expect(parseUniform('red, blue', type(3, { length: 3 }))).to.eql([1, 0, 0, 0, 0, 1, 0, 0, 0]);
    expect(parseUniform('1 2 3, 4 5 6', type(4, { length: 2 }))).to.eql([1, 2, 3, 1, 4, 5, 6, 1]);
  });

  it('reads matrices', () => {
    const mat = (size, length = 1) => type(size, { columns: size, length });
    expect(parseUniform('translate(4 5 6) scale(2 3)', mat(3))).to.eql([2, 0, 0, 0, 3, 0, 4, 5, 1]);
    expect(parseUniform([new Matrix4().scale(2), 'scale(3)'], mat(2, 2))).to.eql([2, 0, 0, 2, 3, 0, 0, 3]);
    expect(parseUniform('mat2(1., 2., 3., 4.)', mat(2))).to.eql([1, 2, 3, 4]);
  });

  it('says what is wrong', () => {
    expect(() => parseUniform(1, type(3))).to.throw('"1" needs 3 numbers, not 1');
    expect(() => parseUniform('0,5', type(1))).to.throw('comma inside a number');
    expect(() => parseUniform('1 2 3', type(1, { length: 2 }))).to.throw('needs up to 2');
    expect(() => parseUniform(1.5, type(1, { kind: 'int' }))).to.throw('whole numbers');
    expect(() => parseUniform(-1, type(1, { kind: 'uint' }))).to.throw('from 0 up');
    expect(() => parseUniform(NaN, type(1))).to.throw('finite');
  });
});
