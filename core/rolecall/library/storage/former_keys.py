"""Brings the keys in what was noted about a sheet up to date, when its game has since changed a label."""

import re

import msgspec

from rolecall.gamekit.catalogue import Catalogue

# A JSON string that is the key of one labelled value, such as "sheets/lantern/tallies/Coins".
_KEY = re.compile(r'"sheets/([a-z0-9-]+)/[a-z]+/(?:[^"\\/]|\\.)+"')


def followed(catalogue: Catalogue, data: str) -> str:
    """Returns JSON with each such key under the label that its game has now."""

    def present(match: re.Match[str]) -> str:
        if (game_id := match[1]) in catalogue.built_in or game_id not in catalogue:
            return match[0]
        home = f"sheets/{game_id}/"
        key = catalogue[game_id].former_keys.get(msgspec.json.decode(match[0]).removeprefix(home))
        return msgspec.json.encode(home + key).decode() if key else match[0]

    return _KEY.sub(present, data)
