const DELAY_MS = 350;
const REPEAT_MS = 50;
const SLIP_PX = 8;

/**
 * Calls `act` once for a click or a tap, and again and again while the pointer is held. A touch that turns into a
 * scroll does nothing; nor does a drag, if `drags` says that it has another meaning.
 */
export function onPress(
  element: GlobalEventHandlers,
  signal: AbortSignal,
  act: (pointer: PointerEvent, repeated: boolean) => void,
  drags?: () => boolean,
): void {
  let first: PointerEvent | undefined;
  let latest: PointerEvent;
  let repeated = false;
  let timer = 0;
  const stop = () => {
    clearTimeout(timer);
    first = undefined;
  };
  const fire = () => {
    timer = setTimeout(fire, REPEAT_MS);
    act(latest, repeated);
    repeated = true;
  };
  const handlers = {
    pointerdown(event: PointerEvent) {
      stop();
      if (event.button) return;
      first = latest = event;
      repeated = false;
      timer = setTimeout(fire, DELAY_MS);
    },
    pointermove(event: PointerEvent) {
      latest = event;
      if (first && drags?.() && Math.hypot(event.x - first.x, event.y - first.y) > SLIP_PX) stop();
    },
    pointerup() {
      const tapped = first && !repeated;
      stop();
      if (tapped) act(latest, false);
    },
    pointercancel: stop,
    pointerleave: stop,
    contextmenu: (event: PointerEvent) => first && event.preventDefault(), // a long touch would open it
  };
  for (const [name, handler] of Object.entries(handlers))
    element.addEventListener(name, handler as EventListener, { signal });
  signal.addEventListener("abort", stop);
}
