import { mat3, mat4 } from 'gl-matrix';
import { IDENTITY, newMatrix, type Matrix } from '../../core/scene/matrix.js';
import type { DrawContext, UniformProvider } from '../../core/scene/shader-chunk.js';
import { byAnyName } from '../../core/render/roles.js';

// A vertex goes through these factors in turn. A matrix uniform stands for a span of them.
const MODEL = 0;
const VIEW = 1;
const PROJECTION = 2;
type Span = readonly [first: number, last: number];

const spanOf = byAnyName<Span>({
  'modelMatrix xformMatrix world worldMatrix': [MODEL, MODEL],
  'viewMatrix view': [VIEW, VIEW],
  'projMatrix projectionMatrix projection': [PROJECTION, PROJECTION],
  modelViewMatrix: [MODEL, VIEW],
  'viewProjMatrix viewProjection viewProjectionMatrix': [VIEW, PROJECTION],
  'mvpMatrix matrix worldViewProjection modelViewProjectionMatrix': [MODEL, PROJECTION],
});
const isNormalMatrix = byAnyName({ normalMatrix: 'either', worldInverseTranspose: 'world' });

const scratch = newMatrix();
const world = newMatrix();
const small = newMatrix();
const AFFINE_2D = [0, 1, 3, 4, 5, 7, 12, 13, 15];

export function product({ node, view }: DrawContext, first: number, last: number, cameraOn = true): Matrix {
  if (first > last || node.shape!.fullscreen) return IDENTITY;
  const model = first === MODEL ? node.readWorld(world) : IDENTITY;
  if (!cameraOn || last === MODEL || view.identity) return model;
  const camera = last === VIEW ? view.view : first === PROJECTION ? view.projection : view.viewProjection;
  return model === IDENTITY ? camera : (mat4.multiply(scratch, camera, model) as Matrix);
}

export const modelMatrix: UniformProvider = (draw) => product(draw, MODEL, MODEL);
export const wholeProduct: UniformProvider = (draw) => product(draw, MODEL, PROJECTION);

/** For positions taken from the row tables. */
export const rowsToClip: UniformProvider = ({ view }) =>
  view.origin ? mat4.translate(scratch, view.viewProjection, view.origin) : view.viewProjection;

export interface MatrixUniform {
  name: string;
  /** Whether the author set it. */
  given: boolean;
  inVertexStage: boolean;
}

/**
 * Providers for the matrices that a program takes, and for `gle_outer`, such that the vertex stage applies
 * every factor once, whichever of them the author's shader leaves out.
 */
export function matrixProviders(uniforms: readonly MatrixUniform[]): Map<string, UniformProvider> {
  const taken = [false, false, false];
  let cameraOn = true;
  let takesModelView = false;
  for (const { name, given, inVertexStage } of uniforms) {
    const span = spanOf(name);
    if (!span || !inVertexStage) continue;
    if (given) cameraOn &&= span[1] === MODEL;
    else taken.fill(true, span[0], span[1] + 1);
    takesModelView ||= span[0] === MODEL && span[1] === VIEW;
  }

  const firstOuter = taken.lastIndexOf(true) + 1;
  const providers = new Map<string, UniformProvider>();
  providers.set('gle_outer', (draw) => product(draw, firstOuter, PROJECTION, cameraOn));
  for (const { name, inVertexStage } of uniforms) {
    const span = spanOf(name);
    const normalSpace = isNormalMatrix(name);
    if (span) {
      let [first] = span;
      while (inVertexStage && first > MODEL && !taken[first - 1]) first--;
      providers.set(name, (draw, { rows }) => {
        const matrix = product(draw, first, span[1], cameraOn);
        if (rows === 4) return matrix;
        for (let i = 0; i < 9; i++) small[i] = matrix[AFFINE_2D[i]];
        return small;
      });
    } else if (normalSpace) {
      const last = normalSpace === 'either' && takesModelView ? VIEW : MODEL;
      providers.set(name, (draw, { rows }) => {
        const inverse = mat4.invert(scratch, product(draw, MODEL, last, cameraOn)) ?? IDENTITY;
        mat4.transpose(scratch, inverse);
        return rows === 4 ? scratch : mat3.fromMat4(small, scratch);
      });
    }
  }
  return providers;
}
