export const canvasOf = (scene) => scene.shadowRoot.querySelector('canvas');

/** Loses a context, and resolves to a function that has the browser restore it. */
export async function loseContext(gl) {
  const extension = gl.getExtension('WEBGL_lose_context');
  const lost = new Promise((resolve) =>
    gl.canvas.addEventListener('webglcontextlost', resolve, { once: true }),
  );
  extension.loseContext();
  await lost;
  // Restoring is allowed only once the event has been through all of its listeners.
  await new Promise((resolve) => setTimeout(resolve));
  return () => extension.restoreContext();
}

export const loseScene = (scene) => loseContext(canvasOf(scene).getContext('webgl2'));
