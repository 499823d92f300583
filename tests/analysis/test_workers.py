"""Leaving the block of the worker processes leaves no thread behind, and no warning."""

import subprocess
import sys
import threading
import time

from upstairs.analysis.simulation import workers

# The worst order of events: loky's feeder thread ends last, and is cut off while it frees a semaphore.
UNLUCKY_SCRIPT = """
import importlib, threading, time
from upstairs.analysis.simulation import workers

queues, synchronize = (importlib.import_module(f"loky.backend.{name}") for name in ("queues", "synchronize"))
feed, unlink = queues.Queue._feed, synchronize.sem_unlink

def feed_and_end_late(*arguments):
    feed(*arguments)
    time.sleep(0.2)

def unlink_and_be_cut_off(name):
    unlink(name)
    if threading.current_thread().daemon:
        threading.Event().wait()

queues.Queue._feed, synchronize.sem_unlink = staticmethod(feed_and_end_late), unlink_and_be_cut_off
with workers.local_processes(1) as pool:
    print(pool.submit(abs, -1).result())
time.sleep(0.4)
"""


def test_no_semaphore_leaks_whichever_thread_ends_last():
    done = subprocess.run([sys.executable, "-c", UNLUCKY_SCRIPT], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("1\n", "")


def test_no_thread_is_left_waiting_to_hand_over_a_task():
    before = set(threading.enumerate())
    with workers.local_processes(1) as pool:
        first = pool.submit(abs, -1)
        pool.submit(time.sleep, 600)
        pool.submit(len, bytes(10_000_000))
        first.result()
    assert set(threading.enumerate()) <= before


def test_a_pool_that_got_no_task_ends_too():
    before = set(threading.enumerate())
    with workers.local_processes(1):
        pass
    assert set(threading.enumerate()) <= before
