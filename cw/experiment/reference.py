"""config/README.md, made from the settings themselves: `python -m cw.experiment.reference`."""

import json
from collections.abc import Collection

from pydantic.fields import FieldInfo

from cw.experiment.config import Experiment, LanguagePoint, Point, SensePoint, TablePoint, TreePoint
from cw.methods.registry import METHODS
from cw.settings import Settings

_OPENING = """\
# The keys of an experiment file

Run a file with `snakemake --configfile FILE` in a checkout, or with `cw run FILE` anywhere. `cw init` writes one to
start from. Paths are relative to the folder that the run starts in. `make docs` generates this page.

| File | Experiment |
|---|---|
| `../polish.yaml` | The paper's final configurations and the default method, on 100 Polish novels |
| `paper-full.yaml` | All the paper's configurations |
| `world.yaml` | Three methods on sixteen languages |
| `demo.yaml` | The World English Bible; needs no download |
| `word-classes.yaml`, `languages.yaml`, `senses.yaml` | The slides' experiments, and word senses |
"""
_GRIDS = """\
Each entry of `experiments` is a grid. Its `method` is `paradigm` unless it names another, and any key but `strategies`
can be a list of values. The [options of Chinese Whispers](../docs/graphs.md#options) can be keys too,
except `strategy`.
A method's keys also work as `cw induce --set KEY=VALUE` and as arguments of `cw.induce`.
"""


def _table(settings: type[Settings], without: Collection[str] = ("whispers",)) -> str:
    rows = ["| Key | Default | Meaning |", "|---|---|---|"]
    for key, field in settings.model_fields.items():
        if key not in without:
            rows.append(f"| `{key}` | {_default(field)} | {field.description} |")
    return "\n".join(rows) + "\n"


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    written = json.dumps(field.default)
    return f"`{written}`" if len(written) < 30 else "see `docs/corpora.md`"


def key_reference() -> str:
    sections = [_OPENING, "## Top level\n", _table(Experiment), "## Grids of word classes\n", _GRIDS, _table(Point)]
    sections += ["Every method but `paper` also takes:\n", _table(TreePoint, Point.model_fields)]
    for name, method in METHODS.items():
        sections += [f"### `method: {name}`\n", _table(method)]
    sections += ["### Another tool's classes\n", _table(TablePoint, Point.model_fields)]
    sections += ["## Grids of `task: languages`\n", _table(LanguagePoint)]
    sections += ["## Grids of `task: senses`\n", _table(SensePoint)]
    return "\n".join(sections)


if __name__ == "__main__":
    print(key_reference(), end="")
