"""A world in a notebook: the command line's page, in a frame."""

import html
import re
from dataclasses import dataclass, field
from pathlib import Path

from ._arguments import FilePath

# The notebook has its own headings and margins, and the frame takes the height of what it shows.
FITTING = """<style>h1, body > p { display: none } body { padding: 0 } drove-sim { --tallest: 420px }</style>
<script>
new ResizeObserver(() => {
  if (frameElement) frameElement.style.height = `${document.documentElement.offsetHeight + 1}px`;
}).observe(document.documentElement);
</script>
"""


@dataclass(frozen=True)
class View:
    """A page that plays a copy of a world. A notebook shows it."""

    html: str = field(repr=False)

    def save(self, path: FilePath) -> None:
        """Writes the page as one file that needs no other."""
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        style = "display: block; width: 100%; max-width: 800px; height: 500px; border: 0"
        return f'<iframe title="Drove" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


def view_of(page: str, *, controls: bool, plot: str | None) -> View:
    """From the page of a run of no steps, one that has no end."""
    attributes = " controls" * controls + ("" if plot is None else f' plot="{html.escape(plot)}"')
    page = page.replace("<drove-sim controls plot", f"{FITTING}<drove-sim{attributes}", 1)
    page = page.replace(',"steps":0,', ",", 1)
    return View(re.sub(r"<p>Left alone, .*</p>\n", "", page, count=1))
