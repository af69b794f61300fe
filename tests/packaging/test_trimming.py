import runpy
from pathlib import Path

linked = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "trimming.py"))["linked"]


def test_every_extension_stays_with_the_libraries_that_it_needs_and_the_system_lacks():
    extensions = [("a/util.so", "a", "EXTENSION"), ("b/util.so", "b", "EXTENSION")]
    gui, core, unused = ((f"Qt/lib/lib{name}.so", name, "BINARY") for name in ("Gui", "Core", "Quick"))
    system = ("libGL.so.1", "GL", "BINARY")
    needs = {"a": [], "b": ["libGui.so"], "Gui": ["libCore.so", "libGL.so.1"], "Core": ["libGui.so"]}
    assert set(linked([*extensions, gui, core, unused, system], needs.get)) == {*extensions, gui, core}
