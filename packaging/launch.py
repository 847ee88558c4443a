"""Where the bundle starts."""

import multiprocessing
import os
import sys
from contextlib import suppress

from lexitool.cli.main import main
from lexitool.errors import InputError
from lexitool.files import cache_folder

if __name__ == "__main__":
    # A Windows program without a console has no streams, and libraries write to them regardless.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    multiprocessing.freeze_support()
    # PyInstaller points this at the bundle, which would break a file manager or browser started from here.
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    # The bundle's own folder may be read-only or signed.
    with suppress(InputError):
        os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder("compiled")))
    sys.exit(main())
