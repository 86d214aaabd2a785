type Tick = (frameTime: number) => void;

/** All the scenes of a window share one callback, since the browser's cost for each is a real share of a small frame. */
const requests = new WeakMap<Window, { id: number; ticks: Set<Tick> }>();

/** Returns a function that withdraws the request. */
export function requestFrame(view: Window, tick: Tick): () => void {
  const request = requests.get(view) ?? startRequest(view);
  request.ticks.add(tick);
  return () => {
    request.ticks.delete(tick);
    if (request.ticks.size || requests.get(view) !== request) return;
    view.cancelAnimationFrame(request.id);
    requests.delete(view);
  };
}

function startRequest(view: Window): { id: number; ticks: Set<Tick> } {
  const ticks = new Set<Tick>();
  const id = view.requestAnimationFrame((frameTime) => {
    requests.delete(view);
    for (const tick of ticks) {
      try {
        tick(frameTime);
      } catch (error) {
        reportError(error);
      }
    }
  });
  requests.set(view, { id, ticks });
  return requests.get(view)!;
}
