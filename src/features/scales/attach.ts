import type { NodeComponent } from '../../core/scene/node.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import { Camera } from '../camera/camera.js';
import type { GlCamera } from '../camera/gl-camera.js';
import { PassScales } from './pass-scales.js';
import { scalingHook } from './scaling-chunks.js';

/** An axis or a legend. Its pass needs scales, whatever the camera says. */
export interface Guide extends NodeComponent {
  /** The kind of view that it is written for; 0 if it suits either. */
  dimensions: 0 | 2 | 3;
}

const kept = new WeakMap<Camera, PassScales>();

/**
 * Gives a pass its scales, once each time that it is listed, if its camera or a guide calls for them.
 * `standIn` serves a pass that has no camera.
 */
export function attachScales(pass: RenderPass, standIn?: Camera): PassScales | undefined {
  if (pass.scales) return pass.scales as PassScales;
  const components = pass.components.map(({ component }) => component!);
  const shown = components.findLast((component) => component instanceof Camera);
  const camera = shown ?? standIn!;
  const element = shown?.node.owner as GlCamera | undefined;
  const types = [element?.xScale, element?.yScale, element?.zScale];
  const guides = components.flatMap((component) => (component as Guide).dimensions ?? []);
  const scaled = types.some(Boolean);
  const charts2d =
    guides.includes(2) || (scaled && !guides.includes(3) && !types[2] && !camera.pose.position);
  // From now on the camera calls this itself, so that it also learns when the last guide has gone.
  camera.onAttach = attachScales;
  if (element && !!camera.charts2d !== (camera.charts2d = charts2d)) {
    element.requestUpdate();
    element.flush();
  }
  pass.camera = camera;

  const scales = kept.get(camera) ?? kept.set(camera, new PassScales(camera)).get(camera)!;
  const boxed = camera.depth && (scaled || guides.includes(3));
  if (scales.configure(types, boxed, pass.shapes)) element?.reset();
  if (!scaled && !guides.length) return undefined;
  const logs = scales.axes.map(({ log }) => log);
  if (boxed || logs.includes(true)) pass.materialHooks.set('scales', scalingHook(logs));
  return (pass.scales = scales);
}
