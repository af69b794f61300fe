"""Gathers the licence of everything in the bundle, one text file for each component."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).parent
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
# These have no text in their wheels, and are covered by the files in licences/.
COVERED = {"rolecall", "pyside6", "pyside6_essentials", "pyside6_addons", "shiboken6"}


def read(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text(encoding="utf-8", errors="replace") for path in paths)


def of_distributions(modules: Iterable[str]) -> dict[str, str]:
    """Returns the licences of whatever installed these top-level modules, given by folder or file name."""
    owners = metadata.packages_distributions()
    texts = {}
    for name in {name for module in modules for name in owners.get(module.partition(".")[0], ())}:
        if name.lower().replace("-", "_") in COVERED:
            continue
        distribution = metadata.distribution(name)
        files = [
            Path(file.locate())
            for file in distribution.files or ()
            if file.parts[0].endswith(".dist-info") and LICENCE_FILE.search(file.name)
        ]
        if not files:
            sys.exit(f"{name} has no licence text. Add it to packaging/licences, and to COVERED.")
        texts[name] = f"{name} {distribution.version}\n\n{read(files)}"
    return texts


def of_python() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(folder, "LICENSE.txt")).exists():
            return f"Python {sys.version.split()[0]}\n\n{read([path])}"
    sys.exit("This Python has no LICENSE.txt to put in the bundle.")


def of_system_library(library: Path) -> tuple[str, str]:
    """Asks the package manager. With /lib merged into /usr/lib, dpkg may know the file by either name."""
    real = library.resolve()
    if shutil.which("dpkg-query"):
        query = ["dpkg-query", "-S", str(real), str(real).removeprefix("/usr")]
        package = subprocess.run(query, capture_output=True, text=True).stdout.partition(":")[0]
        files = list(Path("/usr/share/doc", package).glob("copyright"))
    else:
        query = ["rpm", "-qf", "--queryformat", "%{NAME}", str(real)]
        package = subprocess.run(query, capture_output=True, text=True).stdout if shutil.which("rpm") else ""
        files = sorted(Path("/usr/share/licenses", package).glob("*"))
    if not (package and files):
        sys.exit(f"No licence text is installed for {library}, so it cannot be bundled.")
    text = read(files)
    cited = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", text)))
    return package, f"{text}\n\n{read(Path(name) for name in cited if Path(name).exists())}"


def write(folder: Path, modules: Iterable[str], system_libraries: Iterable[Path]) -> list[Path]:
    texts = {path.stem: read([path]) for path in (HERE / "licences").glob("*.txt")}
    if sys.platform != "linux":  # there, Python's own installer supplies these libraries
        texts |= {path.stem: read([path]) for path in (HERE / "licences" / "python").glob("*.txt")}
    version = metadata.version("PySide6_Essentials")
    if f"Qt {'.'.join(version.split('.')[:2])}." not in texts["Qt-notices"].partition("\n")[0]:
        sys.exit(f"Qt's notices are not those of {version}. Renew them with packaging/qt_notices.py.")
    for name in ("Qt", "PySide6"):
        texts[name] = texts[name].replace("@VERSION@", version)
    texts |= of_distributions([*modules, "PyInstaller"])
    texts |= dict(map(of_system_library, system_libraries))
    texts |= {"Python": of_python(), "Rolecall": read([HERE.parent / "LICENSE"])}
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return sorted(folder.iterdir())
