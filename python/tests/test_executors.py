"""Work on an executor gives what one machine does."""

import multiprocessing
import os
import signal
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import evenhand
from evenhand import BadInputError, Rules

JOBS = {
    "a sweep": lambda **how: evenhand.sweep("pig", {"goal": 14, "head_start": range(11)}, **how),
    "a search": lambda **how: evenhand.odds(
        "pig", {"goal": 20}, play="search:50", simulate=64, seed=7, length=True, tasks=16, **how
    ),
    "a sweep of simulations": lambda **how: evenhand.sweep(
        "left-center-right", {"players": [3, 4]}, simulate=3000, seed=7, tasks=8, **how
    ),
    "a comparison": lambda **how: evenhand.compare(
        "pig", {"goal": 9}, play="best,random,search:9", simulate=20, seed=7, tasks=8, **how
    ),
}


class Recording(Executor):
    def __init__(self, inner, when_done=lambda futures: None):
        self.inner, self.when_done, self.futures = inner, when_done, []

    def submit(self, function, /, *args):
        future = self.inner.submit(function, *args)
        self.futures.append(future)
        future.add_done_callback(lambda _: self.when_done(self.futures))
        return future


class AtOnce(Executor):
    def submit(self, function, /, *args):
        future = Future()
        future.set_result(function(*args))
        return future


@pytest.fixture(scope="module")
def client():
    shape = {"n_workers": 2, "threads_per_worker": 1, "processes": True}
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with LocalCluster(**shape, **loopback) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module", params=["at once", "threads", "processes", "dask"])
def executor(request):
    spawn = multiprocessing.get_context("spawn")
    make = {
        "at once": AtOnce,
        "threads": lambda: ThreadPoolExecutor(3),
        "processes": lambda: ProcessPoolExecutor(2, spawn),
        "dask": lambda: request.getfixturevalue("client").get_executor(),
    }
    with make[request.param]() as executor:
        yield executor


@pytest.mark.parametrize("job", JOBS)
def test_the_result_is_one_machines(job, executor):
    recording, alone = Recording(executor), JOBS[job]()
    spread = JOBS[job](executor=recording)
    assert (spread.to_json(), str(spread)) == (alone.to_json(), str(alone))
    assert sum(bool(it.result()) for it in recording.futures if not it.cancelled()) >= 8


@pytest.mark.parametrize("how", [{}, {"simulate": 500, "seed": 1, "tasks": 8}])
def test_the_first_error_is_one_machines(how, executor):
    rules = Rules("players 2\nparam n = 1\nturn { let x = 6 / (d6 - n)\nif x != 0 { win } }")
    errors = []
    for where in [None, executor]:
        with pytest.raises(BadInputError, match="with n=3") as caught:
            evenhand.sweep(rules, {"n": [7, 3, 2]}, executor=where, **how)
        errors.append((str(caught.value), caught.value.line))
    assert errors[0] == errors[1]


@pytest.mark.parametrize("job", ["a sweep", "a search"])
def test_a_dask_worker_may_be_killed_part_way(job, client):
    client.wait_for_workers(2)
    victim, left = next(iter(client.run(os.getpid).values())), []

    def kill(futures):
        if not left and sum(it.done() for it in futures) >= 2:
            os.kill(victim, signal.SIGKILL)
            left.append(sum(not it.done() for it in futures))

    assert JOBS[job](executor=Recording(client.get_executor(), kill)) == JOBS[job]()
    assert left[0] > 0


def test_an_interrupt_sets_the_dask_workers_free(client):
    def busy():
        return sum(client.run(lambda dask_worker: dask_worker.state.executing_count).values())

    def interrupt(progress):
        if busy():
            raise KeyboardInterrupt

    client.wait_for_workers(2)
    with pytest.raises(KeyboardInterrupt):
        evenhand.odds(
            "ludo",
            play="search",
            simulate=10**6,
            executor=client.get_executor(),
            progress=interrupt,
        )
    while busy():
        time.sleep(0.05)


def test_progress_counts_all_the_settings():
    def stop(progress):
        if "setting " in progress.text:
            raise KeyboardInterrupt(progress.total)

    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt, match="500"):
        evenhand.sweep("pig", {"goal": range(100, 600)}, executor=pool, progress=stop)


def test_a_client_is_not_taken_for_its_executor(client):
    with pytest.raises(TypeError, match=r"client.get_executor\(\)"):
        JOBS["a sweep"](executor=client)


def test_a_broken_executor_is_not_hidden():
    class Broken(Executor):
        def submit(self, function, /, *args):
            future = Future()
            future.set_exception(OSError("the cluster is gone"))
            return future

    with pytest.raises(OSError, match="the cluster is gone"):
        JOBS["a search"](executor=Broken())


def test_a_worker_of_another_version_is_refused():
    class Older(AtOnce):
        def submit(self, function, /, token, task, version, *rest):
            return super().submit(function, token, task, "0.0.1", *rest)

    with pytest.raises(evenhand.Error, match="same version"):
        JOBS["a sweep"](executor=Older())
