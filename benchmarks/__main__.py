"""python -m benchmarks [PART ...]"""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

METHOD = ["quality", "polish", "ablation", "sampling", "peers"]
QUALITY = [*METHOD, "teaching", "tokens", "regret", "senses", "languages"]
SPEED = ["corpus", "calls", "graphs", "communities", "vectors", "workflow"]

for part in sys.argv[1:] or QUALITY + SPEED:
    # A part is a module with a function of the same name.
    if not Path(__file__).with_name(f"{part}.py").exists():
        sys.exit(f"there is no part {part!r}; docs/performance.md lists them")
    print(f"\n## {part}\n", flush=True)
    with TemporaryDirectory(prefix="cw-bench-") as folder:  # generated files go with it
        getattr(import_module(f"benchmarks.{part}"), part)(Path(folder))
