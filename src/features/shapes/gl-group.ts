import { GlNode } from '../../core/dom/node.js';

/**
 * Moves, hides and styles the tags inside it as one.
 *
 * @tag gl-group
 */
export class GlGroup extends GlNode {}
