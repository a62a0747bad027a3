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
        self.svg = file.getvalue()


def heat_map(
    axes: Axes, values: Floats, texts: Sequence[Sequence[str]], rows: Sequence[str], columns: Sequence[str]
) -> None:
    mesh = axes.pcolormesh(np.ma.masked_invalid(values), cmap="Blues", edgecolors="white", linewidth=1)
    fills = mesh.to_rgba(np.nan_to_num(values))
    for row, column in np.ndindex(values.shape):
        colour = ink(to_hex(tuple(fills[row, column])))
        axes.text(column + 0.5, row + 0.5, texts[row][column], ha="center", va="center", color=colour)
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.invert_yaxis()
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.xaxis.set_label_position("top")
    axes.spines[:].set_visible(False)
