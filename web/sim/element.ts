// The custom element <drove-sim>.
import type { Player } from "../player/player.js";
import { Mount } from "./mount.js";

export interface DroveSim extends HTMLElement {
  /** The simulation, while the element is in a page. */
  readonly drove: Player;
  /** @internal */
  readonly mount: Mount;
}

declare global {
  interface HTMLElementTagNameMap {
    "drove-sim": DroveSim;
  }
}

/** Does nothing where there is no page, or a second time. */
export function defineElement(): void {
  if (typeof customElements === "undefined" || customElements.get("drove-sim")) return;
  class Sim extends HTMLElement {
    mount?: Mount;
    #shadow = this.attachShadow({ mode: "open" });

    get drove(): Player | undefined {
      return this.mount?.player;
    }

    connectedCallback(): void {
      if (this.isConnected) this.mount ??= new Mount(this, this.#shadow);
    }

    disconnectedCallback(): void {
      // An element that has only been moved is back in the page by then, and keeps its run.
      queueMicrotask(() => {
        if (this.isConnected) return;
        this.mount?.player.destroy();
        this.mount = undefined;
      });
    }
  }
  customElements.define("drove-sim", Sim);
}
