/** Puts spaces in place of a shader's comments, so that all else keeps its position. */
export const withoutComments = (glsl: string): string =>
  glsl.replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => comment.replace(/./g, ' '));
