import { mat3, mat4 } from 'gl-matrix';
import { matrixProduct, MODEL, PROJECTION, VIEW } from '../../core/render/own-uniforms.js';
import { byAnyName } from '../../core/render/roles.js';
import { IDENTITY, newMatrix } from '../../core/scene/matrix.js';
import type { UniformProvider } from '../../core/scene/shader-chunk.js';

/** A matrix uniform stands for a span of the model, view and projection matrices. */
type Span = readonly [first: number, last: number];

export const spanOf = byAnyName<Span>({
  'modelMatrix xformMatrix world worldMatrix': [MODEL, MODEL],
  'viewMatrix view': [VIEW, VIEW],
  'projMatrix projectionMatrix projection': [PROJECTION, PROJECTION],
  modelViewMatrix: [MODEL, VIEW],
  'viewProjMatrix viewProjection viewProjectionMatrix': [VIEW, PROJECTION],
  'mvpMatrix matrix worldViewProjection modelViewProjectionMatrix': [MODEL, PROJECTION],
});
const isNormalMatrix = byAnyName({ normalMatrix: 'either', worldInverseTranspose: 'world' });

const scratch = newMatrix();

const small = newMatrix();
const AFFINE_2D = [0, 1, 3, 4, 5, 7, 12, 13, 15];

export interface MatrixUniform {
  name: string;
  /** Whether the author set it. */
  given: boolean;
  inVertexStage: boolean;
}

/**
 * Providers for the matrices that a program takes, and for `gle_outer`, such that the vertex stage applies
 * every factor once, whichever of them the author's shader leaves out. With `exact`, each is only what it is named.
 */
export function matrixProviders(
  uniforms: readonly MatrixUniform[],
  exact: boolean,
): Map<string, UniformProvider> {
  const taken = [exact, exact, exact];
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
  providers.set('gle_outer', (draw) => matrixProduct(draw, firstOuter, PROJECTION, cameraOn));
  for (const { name, inVertexStage } of uniforms) {
    const span = spanOf(name);
    const normalSpace = isNormalMatrix(name);
    if (span) {
      let [first] = span;
      while (inVertexStage && first > MODEL && !taken[first - 1]) first--;
      providers.set(name, (draw, { rows }) => {
        const matrix = matrixProduct(draw, first, span[1], cameraOn);
        if (rows === 4) return matrix;
        for (let i = 0; i < 9; i++) small[i] = matrix[AFFINE_2D[i]];
        return small;
      });
    } else if (normalSpace) {
      const last = normalSpace === 'either' && takesModelView ? VIEW : MODEL;
      providers.set(name, (draw, { rows }) => {
        const inverse = mat4.invert(scratch, matrixProduct(draw, MODEL, last, cameraOn)) ?? IDENTITY;
        mat4.transpose(scratch, inverse);
        return rows === 4 ? scratch : mat3.fromMat4(small, scratch);
      });
    }
  }
  return providers;
}
