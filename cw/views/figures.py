"""Figures as SVG. The page and the files for papers show the same ones."""

import io
import warnings
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from cw.numeric.arrays import Floats
from cw.views.palette import ink

_LEAST_PIXELS_AN_INCH = 88  # at which text of 9 points is 11 pixels high
_STYLE: Any = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "cw",  # the same figure gives the same file
    "text.parse_math": False,  # a word may hold dollar signs
}


@dataclass
class Picture:
    name: str
    title: str
    caption: str
    svg: bytes = b""
    #: The width below which its text would be hard to read. On a narrower screen it scrolls.
    least_pixels: int = 0

    @property
    def data_url(self) -> str:
        return f"data:image/svg+xml;base64,{b64encode(self.svg).decode()}"

    @contextmanager
    def drawn(self, width: float, height: float) -> Iterator[Axes]:
        with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # the reader's fonts draw the text
            figure, file = Figure((width, height), layout="constrained"), io.BytesIO()
            yield figure.subplots()
            figure.savefig(file, format="svg", metadata={"Date": None})
        self.svg, self.least_pixels = file.getvalue(), round(width * _LEAST_PIXELS_AN_INCH)


def heat_map(
    axes: Axes, values: Floats, texts: Sequence[Sequence[str]], rows: Sequence[str], columns: Sequence[str]
) -> None:
    """A cell without a value is grey."""
    blues = matplotlib.colormaps["Blues"].with_extremes(bad="#e4e4e4")
    mesh = axes.pcolormesh(np.ma.masked_invalid(values), cmap=blues, edgecolors="white", linewidth=1)
    fills = mesh.to_rgba(np.ma.masked_invalid(values))
    for row, column in np.ndindex(values.shape):
        colour = "#666666" if np.isnan(values[row, column]) else ink(to_hex(tuple(fills[row, column])))
        axes.text(column + 0.5, row + 0.5, texts[row][column], ha="center", va="center", color=colour)
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.invert_yaxis()
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.xaxis.set_label_position("top")
    axes.spines[:].set_visible(False)
