"""source of faults -> jobs -> judge, in workers -> store. Only this process writes to the tree."""

from contextlib import closing
from pathlib import Path

from vfit.pipeline.listener import Listener
from vfit.pipeline.planning import Planner
from vfit.pipeline.recording import Recorder
from vfit.pipeline.sharing import SHARE_AFTER_SECONDS, JobQueue
from vfit.pipeline.work import work_on
from vfit.sources.source import FaultSource
from vfit.store.journal import History, Journal
from vfit.store.manifest_progress import import_manifest
from vfit.workers.pool import Workers


def make_tasks(
    source: FaultSource,
    tree: Path,
    workers: Workers,
    listener: Listener,
    prune: bool = False,
    share_after: float = SHARE_AFTER_SECONDS,
) -> History:
    """Does what earlier runs on the tree left undone."""
    with Journal(tree, source.policy.strict) as journal:
        tools = source.tools.versions()
        journal.append("run", limits=workers.limits, tools=tools, tree=str(tree.resolve()))
        if source.left_out != journal.left_out:
            journal.append("left-out", files=dict(source.left_out))
        if journal.damaged:
            listener.journal_mended(journal.mend())
        import_manifest(tree, journal)
        recorder = Recorder(source, tree, journal, listener)
        planner = Planner(source, tree, journal, recorder, listener)
        planner.report_gone_bases(prune)
        jobs = JobQueue(planner.jobs(), workers, share_after)
        with closing(workers.run(work_on, jobs, listener.tick)) as messages:
            for job, message in messages:
                for settled in jobs.settled(job, message):
                    recorder.accept(job.record.base, settled)
        return journal
