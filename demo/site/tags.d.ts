/** The tags of custom-elements.json, from .tools/site/plugin.js. */
declare module 'virtual:tags' {
  export interface Tag {
    name: string;
    description: string;
    attributes: { name: string; description?: string; type: string }[];
    slots: string[];
    takesUniforms: boolean;
  }
  const tags: Tag[];
  export default tags;
}
