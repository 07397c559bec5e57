// Brings one <svg> to life.
import { embeddedCore } from "../engine/embedded.js";
import type { Scenario } from "../engine/types.js";
import { firstLayout, isOn, scenarioOf } from "../player/attributes.js";
import { onPress } from "../player/hold.js";
import { Player } from "../player/player.js";
import { Picture } from "./picture.js";

const AREA_PER_ANIMAL = 6000; // as in the model's own world
const SMALLEST_SIDE = 40; // leaves room between the walls

async function prepare(svg: SVGSVGElement, player: Player): Promise<Scenario> {
  const keys = Object.keys(svg.dataset).filter((key) => key !== "zoo");
  const scenario = scenarioOf(svg, player.core, keys);
  if (svg.dataset.agents === "auto") throw new Error('agents="auto" needs <drove-sim>, from drove.js');
  const parameters = scenario.parameters ?? {};
  if (!parameters.width || !parameters.height) {
    const [width, height] = await firstLayout(svg, player.signal);
    const scale = Number(parameters.width) / width || Number(parameters.height) / height || 1;
    parameters.width ||= Math.max(Math.round(width * scale), SMALLEST_SIDE);
    parameters.height ||= Math.max(Math.round(height * scale), SMALLEST_SIDE);
    scenario.agents ??= Math.max(12, Math.round((+parameters.width * +parameters.height) / AREA_PER_ANIMAL) || 0);
  }
  return scenario;
}

function addAt(svg: SVGSVGElement, player: Player, { x, y }: PointerEvent): void {
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()?.inverse());
  const margin = +player.get("margin");
  const inside = (at: number, side: string) =>
    Math.max(margin, Math.min(Math.round(at), +player.get(side) - Math.max(margin, 1)));
  player.add({ x: inside(point.x, "width"), y: inside(point.y, "height") });
}

export function mount(svg: SVGSVGElement): Player {
  const picture = new Picture(svg);
  const player: Player = new Player(svg, isOn(svg, "paused"), embeddedCore(), () => prepare(svg, player));
  const { signal } = player;
  player.on("load", () => picture.clear());
  player.on("draw", () => picture.draw(player));
  player.on("death", (death) => player.playing && picture.flash(death));
  player.on("error", ({ message }) => picture.say(`Drove: ${message}`));
  signal.addEventListener("abort", () => picture.root.remove());

  const label = "A zoo. Enter adds an animal, and Space plays or pauses.";
  for (const [name, value] of Object.entries({ tabindex: "0", role: "application", "aria-label": label }))
    if (!svg.hasAttribute(name)) svg.setAttribute(name, value);
  onPress(svg, signal, (pointer, repeated) => {
    if (!player.handle) return;
    if (pointer.target !== picture.playButton) addAt(svg, player, pointer);
    else if (!repeated) player.play();
  });
  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Enter" && player.handle) player.add();
    else if (event.key === " ") player.playing ? player.pause() : player.play();
    else return;
    event.preventDefault();
  };
  svg.addEventListener("keydown", onKey, { signal });
  return player;
}
