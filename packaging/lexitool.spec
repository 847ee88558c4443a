# PyInstaller's recipe for Linux, Windows and macOS. build.py prepares the fonts and the icon, then runs it.

import sys
from fnmatch import fnmatch
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from lexitool import __version__
from lexitool.records.session import SESSION_FILE_SUFFIX

root = Path(SPECPATH).parent
icon = None if sys.platform == "linux" else str(root / "build" / "icon.png")

# The window is in English, draws only SVG and PNG, and leaves the network to httpx.
NEVER_LOADED = ["PySide6/*translations/*", "sklearn/datasets/data/*", "sklearn/datasets/images/*"]
if sys.platform == "linux":
    # Qt's plugins for other pictures, for the network and for screens with no desktop, and what only they need.
    plugins = (
        *(f"imageformats/libq{kind}.so" for kind in ("gif", "icns", "ico", "jpeg", "tga", "tiff", "wbmp", "webp")),
        *(f"{folder}/*" for folder in ("egldeviceintegrations", "generic", "networkinformation", "tls")),
        *(f"platforms/libq{screen}.so" for screen in ("eglfs", "linuxfb", "minimalegl", "vkkhrdisplay", "vnc")),
    )
    libraries = ("Qt6EglF", "Qt6Network", "com_err", "gbm", "gssapi_krb5", "k5crypto", "keyutils", "krb5")
    NEVER_LOADED += [f"PySide6/Qt/plugins/{plugin}" for plugin in plugins]
    NEVER_LOADED += [f"{folder}lib{name}*" for name in libraries for folder in ("", "PySide6/Qt/lib/")]
    # The Python module has its own copy of this library inside it.
    NEVER_LOADED += ["onnxruntime/capi/libonnxruntime.so*", "libonnxruntime.so*"]

analysis = Analysis(
    [str(root / "packaging" / "launch.py")],
    pathex=[str(root)],
    # Commands, pages, methods and anyascii's tables are loaded by name.
    hiddenimports=[*collect_submodules("lexitool"), *collect_submodules("icu4py"), "anyascii._data", "PySide6.QtSvg"],
    datas=[
        *collect_data_files("anyascii"),
        *collect_data_files("docx"),
        *collect_data_files("iso639"),
        *copy_metadata("python-iso639"),
        *collect_data_files("simplemma"),
        # It credits the makers of the word lists, as their licences require.
        *copy_metadata("simplemma"),
        (str(root / "resources"), "lexitool/resources"),
        (str(root / "build" / "fonts"), "lexitool/resources/fonts"),
        (str(root / "lexitool" / "project" / "schema"), "lexitool/project/schema"),
    ],
    excludes=[
        *("hypothesis", "lxml.objectify", "matplotlib", "mypy", "PIL", "pytest", "tkinter", "torch", "transformers"),
        *(("PySide6.QtDBus", "PySide6.QtNetwork") if sys.platform == "linux" else ()),
    ],
    # numba caches compiled loops only for modules that it finds as source files.
    # python-docx reaches its templates through folders that must therefore exist.
    module_collection_mode={"lexitool": "py", "docx": "py"},
)


def is_loaded(entry):
    path = Path(entry[0])
    if path.parent.name == "locale-data":
        # Only English names of languages are read, of the thousand locales that Babel brings.
        return path.stem in ("root", "en")
    return not any(fnmatch(path.as_posix(), pattern) for pattern in NEVER_LOADED)


analysis.datas = list(filter(is_loaded, analysis.datas))
analysis.binaries = list(filter(is_loaded, analysis.binaries))
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


if sys.platform == "linux":
    programs = [program("lexitool", True)]
else:
    # There a program has either a console or none.
    programs = [program("lexitool-cli", True), program("Lexitool", False)]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Lexitool")

if sys.platform == "darwin":
    kinds = {"Lexitool project": ".lexi", "Lexitool scoring session": SESSION_FILE_SUFFIX}
    BUNDLE(
        folder,
        name="Lexitool.app",
        icon=icon,
        version=__version__,
        bundle_identifier="org.lexitool.Lexitool",
        info_plist={
            "CFBundleExecutable": "Lexitool",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": name, "CFBundleTypeExtensions": [suffix[1:]], "CFBundleTypeRole": "Editor"}
                for name, suffix in kinds.items()
            ],
        },
    )
