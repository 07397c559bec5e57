// agents="auto": the core's controller chooses the population from the frame rate.
import type { Player } from "../player/player.js";

const SHOWN_EVERY_MS = 500;

/** `show` is given the frames a second, twice a second. */
export function paceOf(player: Player, show: (rate: number) => void): (frame: number, work: number) => void {
  let [frames, time] = [0, 0];
  return (frame, work) => {
    const population = player.call(({ c }, world) => c.drove_population_suggest(world, frame / 1000, work / 1000));
    if (population !== player.count) player.command({ population });
    frames++;
    time += frame;
    if (time < SHOWN_EVERY_MS) return;
    show((1000 * frames) / time);
    [frames, time] = [0, 0];
  };
}
