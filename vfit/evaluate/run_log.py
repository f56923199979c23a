"""How a localizer's ranking stands in the log of a BenchExec run."""

RANKING_STARTS = "---- vfit: the ranking ----"
RANKING_ENDS = "---- vfit: end of the ranking ----"


def ranking_in(log: str) -> str:
    """Empty unless the run got to its end: a ranking that was cut off is none."""
    text = log.rstrip()
    if not text.endswith(RANKING_ENDS) or RANKING_STARTS not in text:
        return ""
    return text.removesuffix(RANKING_ENDS).rpartition(RANKING_STARTS)[2].partition("\n")[2]
