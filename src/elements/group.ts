import { GlNode } from './base/node.js';

/**
 * Moves, hides and styles the tags inside it as one.
 *
 * @tag gl-group
 */
export class GlGroup extends GlNode {}
