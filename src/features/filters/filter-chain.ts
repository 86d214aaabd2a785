// A pass with filters is drawn in parts. The shapes before each filter go into that filter's input, and only the last
// filter, with the shapes after it, draws into the pass's own target.
import { Lease } from '../../core/gl/resources.js';
import { Dependencies } from '../../core/render/dependencies.js';
import type { DrawCall } from '../../core/render/draw-call.js';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import { createTargetSource, holdTarget } from '../../core/render/target-source.js';
import type { NodeComponent } from '../../core/scene/node.js';
import type { PassFilters, RenderPass } from '../../core/scene/render-pass.js';
import type { Texture } from '../../core/scene/texture-source.js';
import type { GlImageShader } from './image-shader.js';

function addDependencies(to: Dependencies, from: Dependencies): void {
  for (const [signal, version] of from.versions) to.versions.set(signal, version);
  to.again ||= from.again;
}

/** The picture that comes before one filter. */
export class FilterInput implements NodeComponent {
  readonly texture: Texture = { source: createTargetSource(), sampling: {} };
  readonly #dependencies = new Dependencies();
  #drawCalls: readonly DrawCall[] = [];

  constructor(readonly filter: GlImageShader) {}

  attach(pass: RenderPass): void {
    pass.filters = FILTERS;
  }

  /** Unless `changed`, it is drawn only if what it depends on has changed. So moving grain spares a still model. */
  draw(renderer: PassRenderer, drawCalls: readonly DrawCall[], changed: boolean): void {
    const { gpu, pass, width, height, executor, usesDepth } = renderer;
    const source = this.texture.source!;
    const dependencies = this.#dependencies;
    // The filter's draw call holds the target, so that it goes when the filter does.
    const lease = new Lease(gpu.resources);
    const target = holdTarget(gpu, lease, source);
    lease.release();
    const hasEdges = drawCalls.some(({ node, material }) => !node.shape!.fullscreen || material.vertex);
    const resized = target.configure({
      width,
      height,
      type: pass.halfFloat ? 'half-float' : 'unsigned-byte',
      depth: usesDepth && hasEdges ? 'renderbuffer' : undefined,
      antialias: hasEdges && (pass.antialias ?? executor.graph.screen.antialias),
    });
    if (
      changed ||
      resized ||
      dependencies.stale ||
      drawCalls.some((call, at) => call !== this.#drawCalls[at])
    ) {
      this.#drawCalls = drawCalls;
      dependencies.clear();
      // Those of the pass's steps, such as a shadow map's.
      addDependencies(dependencies, renderer.dependencies);
      target.draw(() => renderer.paint(drawCalls, dependencies));
      source.set([], width, height);
    }
    addDependencies(renderer.dependencies, dependencies);
  }
}

function drawInputs(renderer: PassRenderer, changed: boolean): readonly DrawCall[] {
  const { drawCalls } = renderer;
  const lastToTestDepth = drawCalls.findLastIndex(({ material }) => material.state.depthTest);
  // What a pass reads of a previous frame is not among its dependencies.
  changed ||= !!(renderer as { feedback?: boolean }).feedback;
  let part: DrawCall[] = [];
  let previous: GlImageShader | undefined;
  drawCalls.forEach((drawCall, index) => {
    const { component } = drawCall.node;
    const bindings = component instanceof FilterInput && drawCall.bindings();
    if (bindings && bindings.ready && component.filter.draws) {
      if (previous) previous.isLast = false;
      (previous = component.filter).isLast = true;
      component.draw(renderer, part, changed);
      // The part is drawn again under a filter that lets it through, or for the depth that later shapes test.
      part = bindings.overwrites && index > lastToTestDepth ? [] : [...part];
    }
    part.push(drawCall);
  });
  return part;
}

const FILTERS: PassFilters = {
  drawInputs,
  leaveOut: (drawCalls) => drawCalls.filter(({ node }) => !(node.component instanceof FilterInput)),
};
