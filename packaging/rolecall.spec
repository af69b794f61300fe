# The PyInstaller spec for every platform. Build it with `python3 packaging/dev.py bundle`.

import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
import notices
import trimming

from rolecall import __version__
from rolecall_gui.transfer.file_types import IMPORTED

ROOT = Path(SPECPATH).parent
ICONS = ROOT / "build" / "icons"
LINUX, WINDOWS, MACOS = (sys.platform == name for name in ("linux", "win32", "darwin"))


def files(folder, pattern, place):
    return [
        (str(path), str(place / path.parent.relative_to(folder)))
        for path in folder.glob(pattern)
        if path.is_file() and "__pycache__" not in path.parts
    ]


def modules(folder):
    """Returns the name of every module in one of our source folders, since some are imported only by name."""
    paths = (path.relative_to(folder).with_suffix("") for path in folder.rglob("[!_]*.py"))
    return [".".join(path.parts) for path in paths if "migrations" not in path.parts]


analysis = Analysis(
    [str(ROOT / "packaging" / "launch.py")],
    pathex=[str(ROOT / name) for name in ("core", "gui", "resources")],
    datas=[
        *files(ROOT / "resources" / "rolecall_resources", "**/*", Path("rolecall_resources")),
        *files(ROOT / "docs", "**/*", Path("rolecall_resources/manual")),
        # Alembic reads its environment and revisions as files.
        *files(ROOT / "core/rolecall/library/storage/migrations", "**/*.py", Path("rolecall/library/storage/migrations")),
        *collect_data_files("chardet", includes=["**/*.bin"]),
    ],
    hiddenimports=[
        *modules(ROOT / "core"),
        *modules(ROOT / "gui"),
        *("alembic.context", "alembic.op", "PySide6.QtSvg", "sqlalchemy.dialects.sqlite"),
        # chardet is compiled, so its imports can't be followed.
        *collect_submodules("chardet"),
        *(str(path).partition(".")[0].replace("/", ".") for path in metadata.files("chardet") if "__mypyc" in path.name),
    ],
    noarchive=True,  # unpacking each module from an archive made it start slower than the source
    excludes=[
        # Optional imports of our dependencies, which a developer's environment would satisfy.
        *("_pytest", "hypothesis", "lxml", "mypy", "numpy", "pandas", "PIL", "pygments", "pytest", "rich"),
        *("_distutils_hack", "pkg_resources", "setuptools", "alembic.testing", "sqlalchemy.testing"),
        # The app makes no connections, and hashlib has its own algorithms without OpenSSL.
        *("_hashlib", "_ssl", "ssl"),
        *("curses", "multiprocessing", "pydoc_data", "readline", "tkinter", "unittest"),
    ],
)

binaries = list(filter(trimming.is_wanted, analysis.binaries))
datas = list(filter(trimming.is_wanted, analysis.datas))
scripts, system_libraries = analysis.scripts, []
if LINUX:
    binaries = trimming.linked(binaries, lambda source: [Path(name).name for name, _ in get_imports(source)])
    datas = trimming.without_dangling_links(datas, binaries)
    scripts = [entry for entry in scripts if entry[0] != "pyi_rth_pyside6"]  # see launch.py
    system_libraries = [
        Path(entry[1])
        for entry in binaries
        if trimming.is_system_library(entry) and not entry[0].startswith("libpython")
    ]

# With `noarchive`, modules are among the data, and `analysis.pure` is empty.
tops = {Path(entry[0]).parts[0] for entry in (*datas, *binaries)}
licences = notices.write(Path(workpath, "licences"), tops, system_libraries)
datas += [(f"licences/{path.name}", str(path), "DATA") for path in licences]

archive = PYZ(analysis.pure)
# A windowed program has no standard output on Windows, so a twin with a console takes the commands there.
programs = {"rolecall": LINUX} | ({"rolecall-cli": True} if WINDOWS else {})
executables = [
    EXE(
        archive,
        scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(ICONS / "rolecall.ico") if WINDOWS else None,
        upx=False,
    )
    for name, console in programs.items()
]
folder = COLLECT(*executables, binaries, datas, name="rolecall", strip=LINUX, upx=False)

if MACOS:
    BUNDLE(
        folder,
        name="Rolecall.app",
        icon=str(ICONS / "rolecall.icns"),
        bundle_identifier="app.rolecall.Rolecall",
        version=__version__,
        info_plist={
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "LSMinimumSystemVersion": "14.4",  # that of the Qt libraries in PySide6 6.12's wheel
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Rolecall characters",
                    "CFBundleTypeExtensions": ["rolecall"],
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Owner",
                },
                {
                    "CFBundleTypeName": "Characters or rules",
                    "CFBundleTypeExtensions": [suffix[1:] for suffix in IMPORTED if suffix != ".rolecall"],
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",  # under "Open With", but not the usual program
                },
            ],
        },
    )
