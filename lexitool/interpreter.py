"""Settings of Python itself that suit every process of the program."""

import gc
import sys


def tune_interpreter() -> None:
    # A thread that works in arrays or in Qt waits this long, after each step, for one in plain Python.
    sys.setswitchinterval(0.0002)
    # A large dictionary is millions of lasting objects. Searching them as often as usual adds half the time.
    gc.set_threshold(200_000)
