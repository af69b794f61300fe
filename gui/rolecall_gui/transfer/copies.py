"""The words for the two copies of a campaign, which are the same wherever either is offered."""

from typing import Literal

from rolecall_gui.widgets.text import tr

Whose = Literal["players", "gm"]


def copy_titles() -> dict[Whose, str]:
    """Returns the title of each copy. The players' comes first, so the full one is never picked unasked."""
    return {"players": tr("A copy for the players"), "gm": tr("My own full copy, secrets too")}


def copy_name(campaign_name: str, whose: Whose) -> str:
    """Returns the name for a file or folder that holds a copy."""
    return (tr("{} (GM's copy)") if whose == "gm" else tr("{} (players' copy)")).format(campaign_name)
