/** The files of src/features/presets, from .tools/glsl-files.js. */
declare module 'virtual:presets' {
  export interface Preset {
    kind: 'background' | 'effect';
    name: string;
    description: string;
    source: string;
  }
  const presets: Preset[];
  export default presets;
}
