"""The size of the pages of each weekly set, in Korean: `python -m benchmarks.weights [SET...]`."""

import sys
import tempfile
from pathlib import Path

from grader.bank.sets import every_set
from tests.render.test_weight import heaviest_pages

if __name__ == "__main__":
    print("set       sheet  solutions  feedback (KB)")
    for name in sys.argv[1:] or every_set():
        with tempfile.TemporaryDirectory() as folder:
            sizes = [path.stat().st_size / 1000 for path in heaviest_pages(Path(folder) / "hw", "--set", name)]
        print("{}  {:6.0f}  {:9.0f}  {:8.0f}".format(name, *sizes), flush=True)
