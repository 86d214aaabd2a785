import { callText } from '../../export/trace/constants.js';
import type { Call } from '../../export/trace/intercept.js';
import type { Target } from '../gpu/snapshot.js';
import { shortTag } from '../ui/parts.js';

/** What a target is, to follow "into". */
export function targetName({ isCanvas, element, sampler }: Target): string {
  if (isCanvas) return 'the canvas';
  return element ? `the texture of ${shortTag(element)}` : `the texture for ${sampler ?? 'a later step'}`;
}

/** A draw or a clear as code. */
export const commandText = (call: Call): string =>
  callText(call, (value) => (typeof value === 'object' ? `[${value}]` : `${value}`));
