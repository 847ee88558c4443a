"""Jobs and the collector, which share the interpreter with the window."""

import gc
import subprocess
import sys
import weakref
from threading import Event

from PySide6.QtCore import QObject

from lexitool.gui import jobs
from lexitool.gui.jobs import Job, stop_jobs
from lexitool.gui.shell.garbage import Collector

LEFT_RUNNING = """
import atexit, time
atexit.register(time.sleep, 0.3)
from PySide6.QtCore import QCoreApplication
from lexitool.gui.jobs import Job

def work(progress):
    try:
        while True:
            progress.update(0.5)
    finally:
        print("stopped")

app = QCoreApplication()
Job(app, work)
"""


class Cycle:
    def __init__(self):
        self.itself = self


def test_a_job_begins_when_the_main_thread_is_free(qtbot, monkeypatch):
    monkeypatch.setattr(jobs, "HEAD_START_SECONDS", 60)
    parent, begun = QObject(), Event()
    job = Job(parent, lambda progress: begun.set())
    assert not begun.wait(0.05)
    qtbot.waitSignal(job.ended).wait()
    assert begun.is_set()


def test_a_job_that_is_left_running_is_stopped_before_qt_ends():
    done = subprocess.run([sys.executable, "-c", LEFT_RUNNING], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("stopped\n", "")


def test_garbage_among_many_new_objects_is_collected_only_when_nothing_is_happening(qapp):
    assert stop_jobs()
    collector = Collector(qapp)
    collector.stop()
    garbage = weakref.ref(Cycle())
    for _ in range(201):
        lasting = [[] for _ in range(21_000)]
        collector.collect()
        del lasting
    assert garbage() and not gc.get_freeze_count()
    kept = []
    for _ in range(40):
        kept += [[] for _ in range(20)]
        collector.collect()
    assert garbage()
    for _ in range(40):
        collector.collect()
    assert garbage() is None
