// What the pointer and the keyboard do on a stage.
import { onPress } from "../player/hold.js";
import { SPRITE } from "./sprites.js";
import type { Stage } from "./stage.js";
import type { Tool } from "./tools.js";

const TURN_PER_PX = 0.008;
const KEY_PX = 20;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-KEY_PX, 0],
  ArrowRight: [KEY_PX, 0],
  ArrowUp: [0, -KEY_PX],
  ArrowDown: [0, KEY_PX],
};

/** The id of the agent that is drawn nearest to a pixel. */
export function agentNear({ sprites, player }: Stage, x: number, y: number): number | undefined {
  const away = (row: number) =>
    Math.hypot((sprites.floats[row * SPRITE] ?? 0) - x, (sprites.floats[row * SPRITE + 1] ?? 0) - y);
  let best = 0;
  for (let row = 1; row < sprites.count; row++) if (away(row) < away(best)) best = row;
  return player.column("id")[best];
}

/** `tool` gives the one in hand, and `refuse` is told when the core will not have what it does. */
export function listen(stage: Stage, tool: () => Tool | undefined, refuse: (error: Error) => void): void {
  const { root, player, camera } = stage;
  const { signal } = player;
  let cursor: [number, number] | undefined; // the keyboard's
  const use = (how: "press" | "hold" | "move" | "leave", x: number, y: number) => {
    try {
      if (player.handle) tool()?.[how]?.(stage, x, y);
    } catch (error) {
      refuse(error as Error);
    }
  };
  const pixel = ({ x, y }: PointerEvent): [number, number] => {
    const { left, top, width } = root.getBoundingClientRect();
    return [((x - left) * root.clientWidth) / width, ((y - top) * root.clientWidth) / width];
  };
  const turn = (x: number, y: number) => {
    camera.turn(x * TURN_PER_PX, y * TURN_PER_PX);
    player.redraw();
  };

  let last: PointerEvent | undefined;
  const onMove = (event: PointerEvent) => {
    cursor = undefined;
    if (camera.deep && event.buttons && last?.buttons && !(event.pointerType === "touch" && tool()?.move))
      turn(event.x - last.x, event.y - last.y);
    else use("move", ...pixel(event));
    last = event;
  };
  const onDown = (event: PointerEvent) => {
    last = event;
  };
  const onKey = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    const [x, y] = cursor ?? [camera.width / 2, camera.height / 2];
    if (event.key === " ") player.playing ? player.pause() : player.play();
    else if (event.key === "Enter") use("press", x, y);
    else if (arrow && camera.deep && (event.shiftKey || !tool())) turn(...arrow);
    else if (arrow && tool()) {
      cursor = [Math.max(0, Math.min(x + arrow[0], camera.width)), Math.max(0, Math.min(y + arrow[1], camera.height))];
      use("move", ...cursor);
      player.redraw();
    } else return;
    event.preventDefault();
  };
  onPress(
    root,
    signal,
    (event, repeated) => use(repeated ? "hold" : "press", ...pixel(event)),
    () => camera.deep,
  );
  root.addEventListener("pointerdown", onDown, { signal });
  root.addEventListener("pointermove", onMove, { signal });
  for (const event of ["pointerleave", "blur"]) root.addEventListener(event, () => use("leave", 0, 0), { signal });
  root.addEventListener("keydown", onKey, { signal });
  stage.marks.add((pen) => cursor && pen.stroke(new Path2D(`M${cursor}m-9 0h18m-9-9v18`)));
}
