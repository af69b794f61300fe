"""The party overview."""

from rolecall_gui.party.pane import PartyPane

__all__ = ["PartyPane"]
