"""The one style. Each role keeps its colour and its mark in every figure, and in the lab."""

import matplotlib as mpl
from cycler import cycler

# role: (on a light page, on a dark page)
PALETTE = {
    "ink": ("#22272e", "#dfe3e8"),
    "muted": ("#646d77", "#9aa4af"),
    "grid": ("#e4e7eb", "#2c3138"),
    "paper": ("#ffffff", "#131416"),
    "fit": ("#6741d9", "#b197fc"),
    "truth": ("#b85c00", "#ffa94d"),
    "held-out": ("#087f72", "#38d9a9"),
    "positive": ("#cf2e3a", "#ff8787"),
    "negative": ("#1b68c4", "#74b6ff"),
}
INK, MUTED, GRID, PAPER, FIT, TRUTH, HELD_OUT, POSITIVE, NEGATIVE = (
    light for light, _ in PALETTE.values()
)
WIDTH, PHONE_WIDTH = 7.6, 3.45  # inches: the page's text column, at 96 pixels to the inch


def use_style() -> None:
    """Make matplotlib draw in the course's style. :func:`panels` calls this for you.

    Examples
    --------
    >>> plot.use_style()
    >>> plt.rcParams["axes.spines.top"]
    False
    """
    mpl.rcParams.update(
        {
            "figure.figsize": (WIDTH, 3.6),
            "figure.constrained_layout.use": True,
            "figure.facecolor": PAPER,
            "font.size": 10,
            "text.color": INK,
            "axes.facecolor": PAPER,
            "axes.edgecolor": MUTED,
            "axes.labelcolor": INK,
            "axes.titlesize": 10.5,
            "axes.titleweight": "bold",
            "axes.titlelocation": "left",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "axes.grid": True,
            "axes.formatter.useoffset": False,
            "axes.prop_cycle": cycler(color=[FIT, HELD_OUT, TRUTH, NEGATIVE, POSITIVE]),
            "grid.color": GRID,
            "lines.linewidth": 2.2,
            "lines.markersize": 5.5,
            "legend.frameon": False,
            "legend.fontsize": 9.5,
            "xtick.color": MUTED,
            "ytick.color": MUTED,
            "xtick.labelsize": 9.5,
            "ytick.labelsize": 9.5,
        }
    )
