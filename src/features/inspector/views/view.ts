import type { ComponentChild } from 'preact';

/** One tab of the panel. */
export interface View {
  /** Whether what it shows changes with the clock alone, and is worth keeping up with. */
  readonly followsMotion?: boolean;
  /** Looks at the scene, whose picture is up to date. It may use the spare context until another view loads. */
  load(): void;
  render(): ComponentChild;
  unload?(): void;
  /** Takes a click on the scene, from 0 to 1 from its bottom left. Without it, a click chooses a tag. */
  choosePlace?(x: number, y: number): void;
}
