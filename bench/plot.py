"""Draws the cost of a step against population and against density."""

# mypy: disable-error-code="import"

import io
from collections.abc import Mapping
from statistics import median
from typing import Any

# For each model and each value along the axis, the rates that were measured.
Curves = Mapping[str, Mapping[float, list[float]]]

STYLES = [("#0072b2", "o"), ("#d55e00", "s"), ("#009e73", "^")]  # from Okabe and Ito's colors, safe for the color-blind


def tick(value: float, _: object = None) -> str:
    return f"{value:,.0f}" if value >= 1 else f"1/{1 / value:.0f}"


def draw_panel(axes: Any, curves: Curves, label: str) -> None:  # noqa: ANN401 (Matplotlib has no types before 3.8)
    for (model, points), (color, marker) in zip(curves.items(), STYLES, strict=True):
        costs = [(1e9 / max(rates), 1e9 / median(rates), 1e9 / min(rates)) for rates in points.values()]
        low, middle, high = zip(*costs, strict=True)
        axes.plot(list(points), middle, color=color, marker=marker, markersize=5, label=model)
        axes.fill_between(list(points), low, high, color=color, alpha=0.2, lw=0)
    axes.set(xscale="log", yscale="log", xlabel=label)
    axes.set_xticks(list(points), labels=map(tick, points))
    axes.set_yticks([digit * 10**power for power in range(6) for digit in (1, 2, 5)])
    axes.yaxis.set_major_formatter(tick)
    axes.minorticks_off()
    axes.grid(color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)


def draw(by_population: Curves, by_density: Curves) -> str:
    """The picture, as SVG."""
    # Imported late: the benchmark's own memory is the floor of every peak that it measures.
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.8), layout="constrained")
    figure.get_layout_engine().set(wspace=0.06)
    left, right = figure.subplots(1, 2, sharey=True)
    draw_panel(left, by_population, "Agents, at the usual density")
    draw_panel(right, by_density, "Starting density, as a multiple of the usual")
    rates = [rate for curves in (by_population, by_density) for c in curves.values() for r in c.values() for rate in r]
    left.set(ylabel="Nanoseconds per agent-step", ylim=(0.7e9 / max(rates), 1.4e9 / min(rates)))
    left.legend(frameon=False, loc="upper left")
    text = io.StringIO()
    with rc_context({"svg.hashsalt": "drove"}):
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
