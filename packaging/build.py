"""Build the desktop bundle for the system that this runs on: python3 run.py bundle"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtGui import QGuiApplication, QIcon

from lexitool import __version__, system

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
SCRIPTS = (
    "Arabic",
    "Bengali",
    "Devanagari",
    "Ethiopic",
    "Gujarati",
    "Gurmukhi",
    "Kannada",
    "Khmer",
    "Lao",
    "Malayalam",
    "Myanmar",
    "Oriya",
    "Tamil",
    "Telugu",
    "Thai",
)
FONT_FILES = [f"NotoSans{script}-{weight}.ttf" for script in ("", *SCRIPTS) for weight in ("Regular", "Bold")]
FONT_LICENCE = Path("/usr/share/doc") / system.FONT_PACKAGE / "copyright"
# These come with debugging symbols. Stripping every library would break some that a wheel has relinked.
WITH_SYMBOLS = (
    *("libpython*.so*", "python3*/lib-dynload/*.so", "llvmlite/**/*.so", "numba/**/*.so", "typst/*.so"),
    *("indexed_bzip2*.so", "gensim/**/*.so", "regex/*.so", "yaml/*.so"),
)


def gather_fonts():
    """From the folder that NOTO_FONTS names, or else from the system's."""
    given = os.environ.get("NOTO_FONTS")
    folder = Path(given or "/usr/share/fonts")
    licence = next(folder.rglob("OFL.txt"), folder / "OFL.txt") if given else FONT_LICENCE
    found = {file.name: file for file in folder.rglob("NotoSans*.ttf")}
    missing = [name for name in FONT_FILES if name not in found] + [str(licence)] * (not licence.exists())
    if missing:
        sys.exit(
            f"The bundle needs the Noto fonts, and {missing[0]} is missing. "
            f"{system.how_to_install(system.FONT_PACKAGE)}\n"
            "Elsewhere, set NOTO_FONTS to a folder that holds them and their OFL.txt."
        )
    (BUILD / "fonts").mkdir(parents=True, exist_ok=True)
    for name in FONT_FILES:
        shutil.copy(found[name], BUILD / "fonts")
    shutil.copy(licence, BUILD / "fonts" / "LICENCE.txt")


def draw_icon():
    """PyInstaller makes the Windows and macOS icons from this."""
    application = QGuiApplication(["icon", "-platform", "offscreen"])
    QIcon(str(HERE.parent / "resources" / "icon.svg")).pixmap(512).save(str(BUILD / "icon.png"))
    application.shutdown()


def strip_symbols(folder):
    """PyInstaller needs binutils on Linux, so `strip` is there."""
    libraries = [file for pattern in WITH_SYMBOLS for file in folder.glob(pattern) if not file.is_symlink()]
    subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)


def main():
    libraries = system.QT_LIBRARIES | system.X11_LIBRARIES
    if sys.platform == "linux" and (missing := system.missing_packages(libraries)):
        sys.exit(f"The bundle takes libraries from this system. {system.how_to_install(*missing)}")
    gather_fonts()
    draw_icon()
    places = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    PyInstaller.__main__.run([str(HERE / "lexitool.spec"), "--noconfirm", "--log-level", "WARN", *places])
    bundle = DIST / ("Lexitool.app" if sys.platform == "darwin" else "Lexitool")
    if sys.platform == "linux":
        strip_symbols(bundle / "_internal")
    if sys.platform != "darwin":
        shutil.copytree(HERE / platform.system().lower(), bundle, dirs_exist_ok=True)
        shutil.copy(HERE.parent / "LICENSE", bundle)
    name = DIST / f"Lexitool-{__version__}-{platform.system()}-{platform.machine()}"
    archive = shutil.make_archive(name, "zip" if os.name == "nt" else "gztar", DIST, bundle.name)
    print(f"Built {bundle} and {archive}")


if __name__ == "__main__":
    main()
