import ast
import importlib.util
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging" / "dev.py"


@pytest.fixture
def dev(tmp_path):
    """The script in an empty clone. Commands are only noted in `ran`, and `programs` are those installed."""
    (tmp_path / "packaging").mkdir()
    for name in ("pyproject.toml", "packaging/constraints.txt"):
        (tmp_path / name).touch()
    spec = importlib.util.spec_from_file_location("dev", SCRIPT)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ROOT, module.ENVIRONMENT = tmp_path, tmp_path / ".venv"
    module.CONSTRAINTS = tmp_path / "packaging" / "constraints.txt"
    module.ran, module.programs, module.failing = [], set(), None

    def call(command, **_):
        words = [Path(command[0]).name, *map(str, command[1:])]
        module.ran.append(" ".join(words))
        if "venv" in words:
            module.ENVIRONMENT.mkdir(exist_ok=True)
            module.programs |= {"python", "pip"}
        return 3 if module.failing in words else 0

    module.subprocess = SimpleNamespace(call=call, DEVNULL=None)
    module.shutil = SimpleNamespace(which=lambda name, path=None: name in module.programs)
    module.sys = SimpleNamespace(
        platform="linux", executable="python3", exit=sys.exit, version_info=(3, 11), maxsize=2**63
    )
    module.platform = SimpleNamespace(libc_ver=lambda: ("glibc", "2.36"), machine=lambda: "x86_64")
    module.os = SimpleNamespace(environ={}, geteuid=lambda: 1000, name=os.name)
    module.loads = lambda library: True
    return module


def count(dev, words):
    return sum(words in line for line in dev.ran)


def test_the_script_needs_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(SCRIPT.read_text(encoding="utf-8"))))
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names


def test_dependencies_are_installed_again_only_when_they_change(dev):
    dev.ensure_environment("")
    dev.ensure_environment("")
    assert count(dev, "pip install") == 1
    dev.CONSTRAINTS.write_text("msgspec==1")
    dev.ensure_environment("")
    assert (count(dev, "pip install"), count(dev, "-m venv")) == (2, 1)


def test_a_failed_install_is_tried_again(dev):
    dev.failing = "pip"
    with pytest.raises(SystemExit):
        dev.ensure_environment("")
    dev.failing = None
    dev.ensure_environment("")
    assert count(dev, "pip install") == 2


def test_an_environment_whose_python_is_gone_is_made_afresh(dev):
    dev.ensure_environment("")
    dev.programs.remove("python")
    dev.ensure_environment("")
    assert (count(dev, "-m venv --clear"), count(dev, "pip install")) == (2, 2)


def test_the_test_command_runs_every_check_and_hands_its_arguments_to_pytest(dev):
    dev.sys.argv = ["dev.py", "test", "-k", "dice"]
    dev.main()
    checks = [
        "ruff check",
        "ruff format --check",
        "mypy",
        "lint-imports",
        "python -m pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal -k dice",
    ]
    assert dev.ran[-5:] == checks


def test_floors_installs_exactly_the_minimum_versions_apart_from_the_usual_environment(dev):
    (dev.ROOT / "pyproject.toml").write_text('[project]\ndependencies = ["a>=1.2", "b>=2,<3"]')
    dev.sys.argv = ["dev.py", "floors", "-x"]
    dev.main()
    assert dev.ran == [
        f"python3 -m venv {dev.ROOT / 'build' / 'floors'}",
        "python -m pip install -q a==1.2 b==2 -e .[dev]",
        "python -m pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal -x",
    ]


@pytest.mark.parametrize(("command", "failing"), [("test", "mypy"), ("run", "rolecall_gui")])
def test_a_failure_stops_the_script_with_its_status(dev, command, failing):
    dev.sys.argv, dev.failing = ["dev.py", command], failing
    with pytest.raises(SystemExit, match="3"):
        dev.main()
    assert failing in dev.ran[-1]


@pytest.mark.parametrize(
    ("command", "version", "message"), [("fly", (3, 11), "dev.py run"), ("run", (3, 10), "3.11 or newer")]
)
def test_a_wrong_command_or_an_old_python_gets_a_message(dev, command, version, message):
    dev.sys.argv, dev.sys.version_info = ["dev.py", command], version
    with pytest.raises(SystemExit, match=message):
        dev.main()


@pytest.mark.parametrize(
    ("manager", "line"),
    [("apt-get", "apt-get install libegl1\n"), ("dnf", "dnf install libglvnd-egl\n"), ("", " libegl1\n")],
)
def test_missing_qt_libraries_get_the_line_that_installs_them(dev, manager, line):
    dev.programs, dev.loads = {manager}, lambda library: library != "libEGL.so.1"
    with pytest.raises(SystemExit, match=line):
        dev.ensure_qt_libraries()
    assert dev.ran == []


@pytest.mark.parametrize(("platform", "installs"), [("linux", 1), ("darwin", 0), ("win32", 0)])
def test_missing_qt_libraries_are_installed_by_root_on_debian(dev, platform, installs):
    dev.programs, dev.loads = {"apt-get"}, lambda library: False
    dev.sys.platform, dev.os.geteuid = platform, lambda: 0
    dev.ensure_qt_libraries()
    assert count(dev, "apt-get install") == installs


@pytest.mark.parametrize(
    ("system", "version", "machine", "reason"),
    [
        ("linux", "2.31", "x86_64", "glibc 2.34 or newer"),
        ("linux", "2.36", "aarch64", "glibc 2.39 or newer"),
        ("linux", "2.39", "riscv64", "x86_64 or aarch64"),
        ("darwin", "13.6.1", "arm64", "macOS 14 or newer"),
    ],
)
def test_a_system_that_qt_has_no_build_for_is_told_so_before_anything_is_installed(
    dev, system, version, machine, reason
):
    dev.sys.platform, dev.sys.argv = system, ["dev.py", "run"]
    dev.platform = SimpleNamespace(
        libc_ver=lambda: ("glibc", version), mac_ver=lambda: (version,), machine=lambda: machine
    )
    with pytest.raises(SystemExit, match=reason):
        dev.main()
    assert dev.ran == []
