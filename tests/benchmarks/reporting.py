"""Times the last shift's PDF with a line for each round, in a process that has not made one before.

python -m tests.benchmarks.reporting DATABASE
"""

import json
import sys
from pathlib import Path
from time import perf_counter

if __name__ == "__main__":
    start = perf_counter()
    from tablemgr.reports.render import render
    from tablemgr.reports.requests import ShiftReport
    from tablemgr.store.books import Books

    imported = perf_counter()
    with Books.open(Path(sys.argv[1])) as books:
        shift = books.find_shift("last")
        pdf = render(ShiftReport(shift.id, every_round=True).document(books), "pdf")
        seconds = {"pdf_s": perf_counter() - imported, "imports_s": imported - start}
        print(json.dumps(seconds | {"bytes": len(pdf), "rounds": books.last_round(shift.id)}))
