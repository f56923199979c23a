"""The only user of Dask. Jobs travel as bytes, so workers need no file of the client's."""

import asyncio
import contextlib
import logging
import pickle
import signal
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Iterator
from queue import Empty, SimpleQueue
from select import select
from typing import Any

import distributed

from vfit.errors import InputError, VfitError
from vfit.sandbox.cgroups import prepare_cgroup
from vfit.sandbox.permissions import needs_container
from vfit.workers.pool import TICK_SECONDS, Ended, Item, JobT, Tools, Work

CONNECT_SECONDS = 15
_CENSUS_SECONDS = 2


class Cluster:
    # With one worker too, since a job's results are safe only once it has ended.
    splits_work = True

    def __init__(self, client: Any, tools: Tools, warn: Callable[[str], None]) -> None:
        self._client, self._warn = client, warn
        self._terms = tools, tools.versions(), needs_container()
        self._threads: dict[str, int] = {}
        self._counted = -float("inf")
        self._is_waiting = False
        self.limits = ""

    @property
    def slots(self) -> int:
        """The number of threads, which changes as workers come and go."""
        if time.monotonic() - self._counted > _CENSUS_SECONDS:
            with self._reporting_loss():
                self._threads, self._counted = self._client.nthreads(), time.monotonic()
            if not self._threads and not self._is_waiting:
                self._warn("The scheduler has no worker; waiting for one.")
            self._is_waiting = not self._threads
        return max(1, sum(self._threads.values()))

    def check_workers(self) -> None:
        """Refuses workers with other tools. One that joins later is checked with each job."""
        while self.slots and not self._threads:
            time.sleep(TICK_SECONDS)
        request = pickle.dumps((*self._terms, None))
        try:
            answers = self._client.run(_check, request)
        except Exception as error:  # whatever a worker raised
            raise InputError(
                f"a worker cannot run vfit ({type(error).__name__}: {error}); "
                "install the same vfit for the scheduler and for each worker"
            ) from error
        refusals, enforcements = [], []
        for worker, answer in sorted(map(_unpacked, answers.values())):
            if isinstance(answer, str) or isinstance(answer[0], Ended):
                refusals.append(
                    _refusal(worker, answer if isinstance(answer, str) else answer[0].cause)
                )
            else:
                enforcements.append(answer[0])
        if refusals:
            raise InputError("\n".join(refusals))
        self.limits = ", ".join(sorted({enforcement.name for enforcement in enforcements}))
        shortfalls = {text for enforcement in enforcements for text in enforcement.shortfalls}
        for shortfall in sorted(shortfalls):
            self._warn(f"On a worker: {shortfall}")

    def run(
        self, work: Work[JobT, Item], jobs: Iterable[JobT], tick: Callable[[], None] = lambda: None
    ) -> Generator[tuple[JobT, Item | Ended], None, None]:
        """A job's items arrive when it ends. If its worker dies, Dask gives it to another."""
        waiting, running = iter(jobs), dict[Any, JobT]()
        done: SimpleQueue[Any] = SimpleQueue()
        try:
            while True:
                room = self.slots
                while len(running) < room and (job := next(waiting, None)) is not None:
                    request = pickle.dumps((*self._terms, pickle.dumps((work, job))))
                    key = f"vfit-{uuid.uuid4().hex}"
                    with self._reporting_loss():
                        future = self._client.submit(_in_own_process, request, key, key=key)
                    running[future] = job
                    future.add_done_callback(done.put)
                if not running:
                    return
                with contextlib.suppress(Empty):
                    future = done.get(timeout=TICK_SECONDS)
                    job = running.pop(future)
                    yield from ((job, item) for item in self._items_of(future))
                tick()
        finally:
            for future in running:
                future.release()

    def _items_of(self, future: Any) -> list[Any]:
        with self._reporting_loss():
            try:
                worker, answer = _unpacked(future.result())
            except distributed.KilledWorker:
                return [Ended("each worker that took it died")]
            finally:
                future.release()
        if isinstance(answer, str):
            raise VfitError(_refusal(worker, answer))
        return answer

    @contextlib.contextmanager
    def _reporting_loss(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Dask has no one class for these
            raise VfitError(
                f"the cluster failed; what had arrived is kept, so run the same command again\n"
                f"{type(error).__name__}: {error}"
            ) from error


@contextlib.contextmanager
def connect(address: str, tools: Tools, warn: Callable[[str], None]) -> Iterator[Cluster]:
    """The cluster at the address. TLS is set up in Dask's own configuration."""
    for name in "distributed", "tornado", "asyncio":  # they log what vfit reports itself
        logging.getLogger(name).handlers = [logging.NullHandler()]
        logging.getLogger(name).propagate = False
    try:
        asyncio.run(_knock(address))
        client = distributed.Client(  # type: ignore[no-untyped-call]
            address, timeout=CONNECT_SECONDS, set_as_default=False
        )
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        hint = "; the manual's page on clusters sets up TLS" if address.startswith("tls:") else ""
        raise InputError(f"--scheduler {address}: cannot connect: {error}{hint}") from error
    try:
        (cluster := Cluster(client, tools, warn)).check_workers()
        yield cluster
    finally:
        with contextlib.suppress(OSError):
            client.close(timeout=5)  # type: ignore[no-untyped-call]


async def _knock(address: str) -> None:
    """Tries the address, since a Client that fails takes half a minute and prints a traceback."""
    arguments = distributed.Security().get_connection_args("client")  # type: ignore[no-untyped-call]
    await (await distributed.connect(address, CONNECT_SECONDS, **arguments)).close()  # type: ignore[no-untyped-call]


async def _check(request: bytes, dask_worker: Any) -> tuple[str, bytes]:
    """Checks the worker on which it runs, which goes on with other work meanwhile."""
    return await asyncio.to_thread(_in_own_process, request, "", dask_worker)


def _in_own_process(request: bytes, key: str, worker: Any = None) -> tuple[str, bytes]:
    """The address of the worker on which this runs, and the answer of `vfit.workers.remote`."""
    worker = worker or distributed.get_worker()
    prepare_cgroup()  # the jobs share this one, since none of them is alone in the worker's cgroup
    command, pipe = [sys.executable, "-P", "-m", "vfit.workers.remote"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True) as process:
        assert process.stdin and process.stdout
        process.stdin.write(request)
        process.stdin.flush()
        while not select([process.stdout], [], [], TICK_SECONDS)[0]:
            if key and not _is_wanted(key, worker):
                raise distributed.Reschedule
        answer = process.stdout.read()
    if key and process.returncode == -signal.SIGTERM:  # as when a batch system ends the job
        raise distributed.Reschedule
    died = [Ended(f"its process on {worker.address} died with status {process.returncode}")]
    return worker.address, pickle.dumps(died) if process.returncode else answer


def _is_wanted(key: str, worker: Any) -> bool:
    """Whether anybody waits for the job. Dask cannot stop one, and only notes that."""
    state = getattr(worker.state.tasks.get(key), "state", "cancelled")
    return state != "cancelled" and worker.status.name not in ("closing", "closed", "failed")


def _unpacked(result: tuple[str, bytes]) -> tuple[str, list[Any] | str]:
    return result[0], pickle.loads(result[1])


def _refusal(worker: str, reason: str) -> str:
    return f"the worker {worker} cannot take part: {reason}"
