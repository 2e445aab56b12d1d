import platform
import subprocess
import sys

import pytest

from engine.paths import ROOT

RUNS_IN_THREADS = """
import sys, threading, psutil
from engine.hosting.memory import return_freed_memory

def run():
    upload = b"x" * 20_000_000
    together.wait()
    kept.append(bytes(5_000))

if sys.argv[1] == "tuned":
    return_freed_memory()
kept, together, before = [], threading.Barrier(4), psutil.Process().memory_info().rss
for _ in range(3):
    threads = [threading.Thread(target=run) for _ in range(4)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
print((psutil.Process().memory_info().rss - before) / 1e6)
"""


def megabytes_left(how):
    return float(subprocess.check_output([sys.executable, "-c", RUNS_IN_THREADS, how], cwd=ROOT))


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc")
def test_memory_that_threads_have_freed_goes_back_to_the_system():
    assert megabytes_left("tuned") < 10 < megabytes_left("left alone")
