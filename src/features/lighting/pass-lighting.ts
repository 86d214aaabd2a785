import type { PassRenderer } from '../../core/render/pass-renderer.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { PassMaterialHook, SurfaceDescriptor } from '../../core/scene/shape.js';
import { idOf, type Signal } from '../../core/scene/types.js';
import { materials, shadows, type Environment, type ShadowMaps, type Terms } from './hooks.js';
import { DEFAULT_SKY, lightCode } from './light-code.js';
import type { Light } from './light.js';
import { isLit, shadingChunk, type Lights } from './shading.js';
import { sceneOf, toneMapping } from './tone-mapping.js';

// What the uniforms and texture units of every WebGL2 GPU have room for.
const MAX_LIGHTS = 32;
const MAX_SHADOWS = 4;

/** Whether a surface asks for more than the plain shading. Only a model's materials have an alpha mode. */
const hasTerms = (surface: SurfaceDescriptor): unknown =>
  surface.transmission ||
  surface.clearcoat ||
  surface.sheen ||
  surface.iridescence ||
  surface.anisotropy ||
  surface.ior ||
  surface.normalMap ||
  'alphaMode' in surface;

/** Lights the shapes that have normals and the built-in fragment shader. */
function materialHook(lights: Lights, samplers: number, onLoad: () => void): PassMaterialHook {
  const chunks = new Map<Terms | undefined, ShaderChunk>();
  return (draft, node, authored) => {
    if (!isLit(node) || node.shape!.fullscreen || !node.pass!.camera?.depth) return;
    // A shape with its own fragment shader still casts a shadow, and a batch does so as a whole.
    if (authored) return void (draft.batchKey += ' casts shadows');
    const terms = hasTerms(node.shape!.surface)
      ? materials.request(onLoad)?.termsOf(draft, node, samplers)
      : undefined;
    if (!chunks.has(terms)) chunks.set(terms, shadingChunk(lights, terms));
    draft.chunks = [...draft.chunks, chunks.get(terms)!];
  };
}

/** The lights of one pass. As a signal, it follows the scene's exposure and tone mapping. */
class PassLighting implements Signal {
  readonly #pass: RenderPass;
  /** The list that the lights were picked from. */
  #components: SceneNode[] | undefined;
  #ambient: Light[] = [];
  #direct: SceneNode[] = [];
  #casting: SceneNode[] = [];
  /** All that the code depends on. */
  #key = '';
  #curve = '';
  #hook!: PassMaterialHook;
  #shadows: ShadowMaps | undefined;
  #numbers: number[] = [];

  constructor(pass: RenderPass) {
    this.#pass = pass;
  }

  get version(): number {
    const scene = sceneOf(this.#pass);
    return scene?.toneMapping === this.#curve ? scene.exposure : -1;
  }

  attach(): void {
    const pass = this.#pass;
    if (this.#components === pass.components) return;
    this.#components = pass.components;
    const lights = pass.components.filter(({ component }) => 'penumbra' in component!);
    const kinds = this.#sort(lights);
    const ambient = this.#ambient.length > 0;
    const keepsDefault = lights.every(({ component }) => (component as Light).keepsDefault);
    const sky =
      pass.components.map(({ component }) => (component as Environment).sky).findLast(Boolean) ??
      (keepsDefault ? DEFAULT_SKY : undefined);
    const curve = (this.#curve = sceneOf(pass)?.toneMapping ?? 'none');
    const key = [kinds, ambient, idOf(sky), curve].join();
    if (key !== this.#key) {
      const points = kinds.filter((kind) => kind[1]).map((kind) => kind[0] === 'p');
      this.#key = key;
      this.#shadows = points.length ? shadows.value!(points) : undefined;
      const code = lightCode(kinds, ambient, sky, this.#shadows, toneMapping(curve));
      code.uniforms.gle_lights = () => this.#numbers;
      this.#hook = materialHook(code, points.length + 2, this.#rebuild);
    }
    pass.materialHooks.set('lighting', this.#hook);
    pass.steps.add(this.#prepare);
  }

  /** Returns the kind of each light that is not ambient. */
  #sort(nodes: SceneNode[]): string[] {
    const kinds: string[] = [];
    const casting: SceneNode[] = (this.#casting = []);
    this.#ambient = [];
    this.#direct = [];
    for (const node of nodes) {
      const light = node.component as Light;
      const casts = light.shadowSize && shadows.request(this.#rebuild);
      let excess = '';
      if (light.type === 'ambient') this.#ambient.push(light);
      else if (kinds.length === MAX_LIGHTS) excess = `${MAX_LIGHTS} lights, apart from ambient ones`;
      else {
        if (casts && casting.length === MAX_SHADOWS) excess = `${MAX_SHADOWS} lights with shadows`;
        kinds.push(light.type[0] + (casts && !excess ? casting.push(node) - 1 : ''));
        this.#direct.push(node);
      }
      node.owner.report('limit', excess ? new Error(`a scene or pass can have ${excess}`) : undefined);
    }
    return kinds;
  }

  readonly #rebuild = (): void => sceneOf(this.#pass)?.sceneNode.restructure();

  /** Works out the lights' numbers for a frame, and draws the textures that the shapes read. */
  readonly #prepare = (renderer: PassRenderer): void => {
    const { camera, view } = this.#pass;
    if (!camera?.depth) return;
    if (this.version < 0) this.#rebuild();
    renderer.dependencies.versions.set(this, this.version);
    const numbers = (this.#numbers = [0, 0, 0, 0]);
    for (const { color } of this.#ambient) color.forEach((part, i) => (numbers[i] += part));
    for (const node of this.#direct) {
      const light = node.component as Light;
      const { world } = node;
      const edge = Math.cos(light.angle);
      numbers.push(
        ...light.color,
        light.range && light.range ** -2,
        ...light.direction(node),
        edge,
        ...view.position.map((eye, axis) => world[12 + axis] - eye),
        1 / Math.max(Math.cos(light.angle * (1 - light.penumbra)) - edge, 1e-6),
      );
    }
    this.#shadows?.draw(renderer, this.#casting);
    materials.value?.drawBackdrop(renderer);
  };
}

const lightings = new WeakMap<RenderPass, PassLighting>();

/** Lights a pass by its lights and its environment, or by the studio if it has neither. */
export function lightPass(pass: RenderPass): void {
  if (!lightings.has(pass)) lightings.set(pass, new PassLighting(pass));
  lightings.get(pass)!.attach();
}
