"""Words that the sheet on screen and the printed one share."""

from rolecall.games.roles.content import Content
from rolecall_gui.widgets.text import tr


def outcomes_line(content: Content) -> str:
    """Returns what each face of a challenge means, and says if any of those is a stand-in."""
    outcomes = "; ".join(f"{face}: {content.result(face).lower()}" for face in (1, 2, 3, 4))
    in_force = {each.face: each for each in content.challenge}.values()
    remark = tr(" These outcomes are stand-ins.") if any(each.stand_in for each in in_force) else ""
    return tr("Best d4 of a challenge. {}.").format(outcomes) + remark
