type Listener = (event: PointerEvent) => unknown;

const TYPES =
  'pointerover pointermove pointerout pointerdown pointerup pointercancel click dblclick contextmenu'.split(
    ' ',
  );

/** By picture, and then by type. */
const listeners = new WeakMap<EventTarget, Map<string, Listener>>();
const handled = new WeakSet<Event>();

function handle(event: Event, picture: EventTarget): void {
  const listener = listeners.get(picture)?.get(event.type);
  if (!listener || handled.has(event)) return;
  handled.add(event);
  listener(event as PointerEvent);
}

const handleAtWindow = (event: Event): void => handle(event, event.composedPath()[0]);

/** Listeners are called in the order in which they were added, so call this early. */
export function listenFirst(view: Window): void {
  for (const type of TYPES) view.addEventListener(type, handleAtWindow, true);
}

/** Returns a function that listens for a picture's events before the page's capturing listeners hear them. */
export function intercept(picture: HTMLElement): (types: string, listener: Listener) => void {
  const byType = new Map<string, Listener>();
  listeners.set(picture, byType);
  // The window does not see into a closed shadow root, and the scene may have been moved to another window.
  const handleAtPicture = (event: Event): void => {
    if (event.type === 'pointerover') listenFirst(picture.ownerDocument.defaultView!);
    handle(event, picture);
  };
  for (const type of TYPES) picture.addEventListener(type, handleAtPicture);
  return (types, listener) => types.split(' ').forEach((type) => byType.set(type, listener));
}
