"""How a sheet refers to another character in the roster."""

from msgspec import Struct

from rolecall.text import fold


class Reference(Struct, frozen=True):
    """Someone whom a sheet names. The library fills in `character_id`, and keeps `name` in step with it.

    It has no id if it was typed, stored by an earlier release, or names nobody in the roster.
    """

    name: str
    character_id: str = ""

    def is_to(self, character_id: str | None, name: str) -> bool:
        """Returns whether it means this character. Names count only where either side has no id."""
        if self.character_id and character_id:
            return self.character_id == character_id
        return fold(self.name) == fold(name)
