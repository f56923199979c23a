"""The HTML report: one file that needs no network.

Its figures are worked out here, for every setting of the controls. They are packed in parts, so
that the browser spends nothing on a part until it shows it.
"""

import base64
import json
import zlib
from collections.abc import Iterator
from itertools import product

from vfit import __version__
from vfit.evaluate.metrics import ALL, Summary
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.statistics import Mean
from vfit.report import tables
from vfit.report.overview import CLEAR, FIRST_METRIC, Overviews, labels_of, tasks_table
from vfit.report.task_details import batches_of, details_of
from vfit.report.templates import own_text, render
from vfit.report.terms import controls_of, terms_of
from vfit.wording import without_folders

_SCRIPTS = ("dom", "address", "tables", "drawing", "plots", "overview", "task", "main")


def page(summary: Summary, title: str) -> str:
    results, labels, terms = summary.results, labels_of(summary), terms_of(summary)
    first = {"group": summary.first_group, "level": Level.LINE, "ties": results.ties}
    return render(
        "page.html",
        title=title,
        version=__version__,
        summary=summary,
        results=results,
        controls=controls_of(summary),
        terms=terms,
        unobserved={
            e.task.name: without_folders(e.unobserved) for e in results.tasks if e.unobserved
        },
        data={
            "firstView": {**first, "mean": Mean.PER_TASK, "metric": FIRST_METRIC},
            "localizers": [labels[results.localizers.index(each)] for each in summary.leaders()],
            "terms": terms,
            "noValue": tables.NO_VALUE,
            "clear": CLEAR,
            "latex": {
                "head": tables.LATEX_HEAD,
                "escapes": tables.LATEX_ESCAPES,
                "mostRows": tables.MOST_ROWS_ON_A_PAGE,
            },
        },
        parts=((name, _packed(part)) for name, part in _parts(summary)),
        script="\n".join(own_text(f"{name}.js") for name in _SCRIPTS),
    )


def _parts(summary: Summary) -> Iterator[tuple[str, object]]:
    for group, level, mean in product(summary.groups, Level, Mean):
        overviews = Overviews(summary, group, level, mean)
        yield f"overview {group} {level} {mean}", {ties: overviews.under(ties) for ties in Ties}
    for level, ties in product(Level, Ties):
        yield f"tasks {level} {ties}", tasks_table(summary, ALL, level, ties)
    index, leaders = [], summary.leaders()
    for number, batch in enumerate(batches_of(summary.results.tasks)):
        index += [(each.task.name, number, summary.groups_of(each)) for each in batch]
        yield f"details {number}", details_of(batch, leaders)
    yield "index", index


def _packed(part: object) -> str:
    text = json.dumps(part, separators=(",", ":"), default=vars)
    return base64.b64encode(zlib.compress(text.encode())).decode()
