"""Refusing work that cannot fit, before it starts."""

import psutil

from cw.errors import InputError


def check_fits(size: float, what: str, remedy: str) -> None:
    installed = psutil.virtual_memory().total
    if size > installed:
        raise InputError(
            f"{what} would need {size / 1e9:.1f} GB and this machine has {installed / 1e9:.1f} GB; {remedy}"
        )
