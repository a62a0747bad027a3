"""Reading an experiment file as YAML."""

from pathlib import Path
from typing import Any

import yaml

from cw.errors import InputError


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """YAML would let the later of two equal keys win in silence."""
        keys = [key.value for key, _ in node.value]
        for place, (key, _) in enumerate(node.value):
            if key.value in keys[:place]:
                raise yaml.MarkedYAMLError(problem=f"`{key.value}` is given twice", problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def read_config(file: Path) -> dict[str, Any]:
    try:
        config = yaml.load(file.read_bytes(), _Loader)
    except yaml.MarkedYAMLError as error:
        raise InputError(
            f"{file}, line {error.problem_mark and error.problem_mark.line + 1}: {error.problem}"
        ) from None
    except yaml.YAMLError:
        raise InputError(f"{file} is not UTF-8 text") from None
    if not isinstance(config, dict):
        raise InputError(f"{file} should hold keys such as `name` and `corpus`; `cw init` writes an example")
    return config
