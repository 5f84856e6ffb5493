"""Nothing here is timed. Each job would take hours, so a test that ends has stopped it."""

import os
import pty
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import evenhand
from evenhand import deal, piles

ENDLESS = {
    "a simulation": lambda **how: evenhand.odds("ludo", play="search", simulate=10**6, **how),
    "a sweep": lambda **how: evenhand.sweep("pig", {"goal": range(50, 5000)}, **how),
    "a comparison": lambda **how: evenhand.compare(
        "ludo", play="search,search:900", simulate=10**6, **how
    ),
    "a period": lambda **how: piles.period("officers", up_to=10**8, **how),
    "a deal": lambda **how: deal.count(players=8, items=8, rounds=8, **how),
}


class Enough(Exception):
    pass


@pytest.fixture(autouse=True)
def heeding_interrupts():
    """A job that a script starts in the background ignores them, and so would its children."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("kind", ENDLESS)
def test_an_interrupt_from_another_thread_stops_it(kind):
    begun = threading.Event()

    def interrupt():
        # This thread could not run at all if the work held the GIL.
        begun.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[kind](progress=lambda _: begun.set())
    assert evenhand.odds("craps").seats[0].exact.denominator == 495


def test_progress_is_told_in_numbers_and_in_words():
    def listen(progress):
        if progress.done:
            raise Enough(progress)

    with pytest.raises(Enough) as caught:
        evenhand.odds("craps", simulate=10**11, progress=listen)
    [progress] = caught.value.args
    assert progress.total == 10**11
    assert progress.text == f"{progress.done:,} of 100,000,000,000 games played"


def test_tasks_that_have_begun_in_this_process_stop_too():
    def stop(progress):
        if progress.total:
            raise Enough(progress.text)

    # Leaving the block waits for the threads.
    with ThreadPoolExecutor(2) as pool, pytest.raises(Enough, match="0 of 64 tasks done"):
        ENDLESS["a simulation"](executor=pool, progress=stop)


def test_a_terminal_shows_progress_and_ctrl_c_ends_python_and_the_command(program):
    call = "import evenhand; evenhand.odds('craps', simulate=1e11)"
    for words in [[sys.executable, "-c", call], [program, "odds", "craps", "--simulate=1e11"]]:
        screen, terminal = pty.openpty()
        with subprocess.Popen(words, stderr=terminal) as child:
            shown = b""
            while b"games played" not in shown:
                shown += os.read(screen, 1000)
            child.send_signal(signal.SIGINT)
        assert child.returncode == -signal.SIGINT
        os.close(screen)
        os.close(terminal)


def test_calls_from_several_threads_do_not_meet():
    def write(seed):
        return deal.draw(
            players=9, items=9, seed=seed, out=f"{seed}.csv", split=f"post{seed}"
        ).rounds

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(write, range(20))) == [
            deal.draw(players=9, items=9, seed=it).rounds for it in range(20)
        ]
    assert len(os.listdir()) == 40
