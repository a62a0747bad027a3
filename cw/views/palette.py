"""Class colours that colour-blind readers can tell apart. They repeat, so a class is always numbered too."""

# Okabe and Ito's seven, then five of Paul Tol's muted scheme.
COLOURS = [
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442",
    "#332288", "#999933", "#882255", "#44AA99", "#DDCC77",
]  # fmt: skip
NO_CLASS = "#C8C8C8"


def colour(label: int) -> str:
    return NO_CLASS if label < 0 else COLOURS[label % len(COLOURS)]


def ink(background: str) -> str:
    """Black or white, whichever reads better."""
    red, green, blue = bytes.fromhex(background[1:7])
    return "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 120 else "#FFFFFF"
