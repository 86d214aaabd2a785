import { renderState } from '../../core/dom/state-attribute.js';
import { stencilSharing } from '../../core/gl/stencil.js';
import { ResolvedState } from './node-state.js';
import { PARSERS, type Setting, type Settings } from './settings.js';
import { paintOnceBesideAuthor, usesStencil } from './stencil.js';

renderState.provide((element, property, value) => {
  const parsed = (element.parsed ??= {});
  if (property) parsed[property] = element.read<unknown>(property, value, PARSERS[property as Setting]);
  const own: Settings = Object.fromEntries(
    Object.keys(PARSERS).flatMap((name) => (parsed[name] === undefined ? [] : [[name, parsed[name]]])),
  );
  element.sceneNode.stateOverrides = (node, inherited) => {
    const outer = (inherited as ResolvedState | undefined)?.settings;
    const state = new ResolvedState({ ...outer, ...own });
    const { viewport, scissor } = state.settings;
    // Like its shaders, a shape's settings are for itself. What is inside it only stays in its part of the target.
    if (node.shape) state.passedOn = new ResolvedState({ ...outer, viewport, scissor });
    const { lists, screen } = node.graph!;
    if (node.pass === screen && !node.childPass) lists.needsDepth ||= usesStencil(own) || !!own.depthFunc;
    return state;
  };
  element.sceneNode.restructure();
  element.requestUpdate();
});

stencilSharing.provide(paintOnceBesideAuthor);
