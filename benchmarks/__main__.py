"""python -m benchmarks [PART ...]"""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

USUAL = ["graphs", "corpus", "workflow"]
LONG = ["scale", "quality", "ablation", "small", "languages"]

for part in sys.argv[1:] or USUAL:
    if part not in USUAL + LONG:
        sys.exit(f"the parts are {', '.join(USUAL + LONG)}")
    module = "quality" if part in ("ablation", "small") else part
    print(f"\n## {part}\n", flush=True)
    with TemporaryDirectory(prefix="cw-bench-") as folder:  # generated files go with it
        getattr(import_module(f"benchmarks.{module}"), part)(Path(folder))
