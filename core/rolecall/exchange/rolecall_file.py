"""The .rolecall file: characters, a campaign's set-up, or a whole campaign."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from rolecall.collector import without_collecting
from rolecall.errors import UNREADABLE, RolecallError, error_location
from rolecall.exchange import lineage, pack_file, upgrades
from rolecall.exchange.sheet_checks import SheetChecker
from rolecall.exchange.sheet_decoder import sheet_decoder
from rolecall.exchange.upgrades import FORMAT
from rolecall.fight.record import FightRecord
from rolecall.fight.steps import read_setup, read_step
from rolecall.gamekit.catalogue import Catalogue
from rolecall.games.registry import SHIPPED
from rolecall.journal.pages import Page
from rolecall.model import Campaign, Character, GameFile, Portrait
from rolecall.packs.layers import Pack
from rolecall.packs.rules import Rules
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import one_line

MAX_BYTES = 500_000_000
MAX_ITEMS = 2_000  # in any one list of a character

_OPENING = b'{"rolecall":%d,' % FORMAT  # of a file as we write it, whose format is then known at once
_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"')
_HUGE_NUMBER = re.compile(rb"[0-9]{10,}")
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


class StoredFight(Struct, frozen=True):
    """The first `position` steps are taken, and the rest were undone."""

    id: str
    campaign_id: str
    game: str
    name: str
    started_at: str
    verdict: str | None
    setup: dict[str, Any]
    steps: tuple[dict[str, Any], ...]
    position: int


class Bundle(Struct, frozen=True, kw_only=True):
    """`origins` names, by id, the campaigns that characters came from and that are not included.

    `ancestry` says which versions the records descend from, under the key of each of their parts.
    `deleted` has the records that whole campaigns have lost, under the key of their first part.
    """

    rolecall: int = FORMAT
    origins: dict[str, str] = {}
    games: tuple[GameFile, ...] = ()
    campaigns: tuple[Campaign, ...] = ()
    packs: tuple[Pack, ...] = ()
    characters: tuple[Character, ...] = ()
    portraits: dict[str, Portrait] = {}
    fights: tuple[StoredFight, ...] = ()
    pages: tuple[Page, ...] = ()
    ancestry: dict[str, lineage.Lineage] = {}
    deleted: dict[str, lineage.Deletion] = {}
    for_players: bool = False

    @property
    def records(self) -> tuple[Campaign | Pack | Character | Page, ...]:
        """Everything in it that merges."""
        return (*self.campaigns, *self.packs, *self.characters, *self.pages)


class _Header(Struct):
    rolecall: int


def with_struct_sheets(catalogue: Catalogue, character: Character) -> Character:
    """Returns the character with each plain JSON sheet turned into its game's struct."""
    if not character.sheets and character.kind == "pc":
        raise ValueError("no sheet")
    sheets = {
        key: msgspec.convert(sheet, catalogue[key].sheet_type) for key, sheet in character.sheets.items()
    }
    return replace(character, sheets=relabelled(catalogue, sheets))


def relabelled(catalogue: Catalogue, sheets: dict[str, Any]) -> dict[str, Any]:
    """Returns sheets under the labels that their games have now."""
    return {key: catalogue[key].relabelled(sheet) for key, sheet in sheets.items()}


class _Packed(Character, frozen=True, kw_only=True):
    """A character whose sheets are still JSON."""

    sheets: dict[str, msgspec.Raw] = msgspec.field(default_factory=dict)


class _PackedBundle(Bundle, frozen=True, kw_only=True):
    characters: tuple[_Packed, ...] = ()


_PACKED = msgspec.json.Decoder(_Packed)


def read_character(catalogue: Catalogue, data: str) -> Character:
    """Returns the character in stored JSON, with their sheets, or raises one of UNREADABLE."""
    return _unpacked(catalogue, _PACKED.decode(data))


def _unpacked(catalogue: Catalogue, packed: Character) -> Character:
    fields = msgspec.structs.asdict(packed)
    sheets = {key: sheet_decoder(catalogue[key]).decode(raw) for key, raw in fields.pop("sheets").items()}
    if not sheets and packed.kind == "pc":
        raise ValueError("no sheet")
    return Character(**fields, sheets=relabelled(catalogue, sheets))


def write_bundle(bundle: Bundle) -> bytes:
    return msgspec.json.Encoder().encode_lines([bundle])


def read_bundle(catalogue: Catalogue, name: str, text: str | bytes) -> Bundle:
    """Reads a file of any format so far. It tries out every record, so nothing unusable gets in."""
    with _blamed(name), without_collecting():
        data = text.encode() if isinstance(text, str) else text
        version = FORMAT if data.startswith(_OPENING) else msgspec.json.decode(data, type=_Header).rolecall
        if version > FORMAT:
            raise RolecallError(f"It is in format {version}, from a newer version of Rolecall.")
        data = data if version == FORMAT else _upgraded(data, version)
        bundle = msgspec.json.decode(data, type=_PackedBundle)
        if bundle.games:
            catalogue, bundle = _with_games_placed(catalogue, bundle, data)
        for campaign in bundle.campaigns:
            check_campaign(catalogue, campaign)
        if len({each.id for each in bundle.characters}) < len(bundle.characters):
            raise RolecallError("Two characters have the same id.")
        for key, portrait in bundle.portraits.items():
            if hashlib.sha256(portrait.image).hexdigest() != key:
                raise RolecallError(f"The portrait {key[:8]} is damaged.")
        for fight in bundle.fights:
            if all(campaign.id != fight.campaign_id for campaign in bundle.campaigns):
                raise RolecallError(f"The campaign of the fight “{fight.name}” is not in the file.")
            _check_fight(catalogue, fight)
        _check_pages(bundle)
        checker = SheetChecker()
        characters = tuple(_checked(catalogue, each, bundle, checker) for each in watched(bundle.characters))
        read = replace(Bundle(**msgspec.structs.asdict(bundle)), characters=characters)
        ancestry = lineage.verified(bundle.ancestry, read.records, bundle.records)
        return replace(
            read, packs=tuple(map(partial(_checked_pack, catalogue), bundle.packs)), ancestry=ancestry
        )


def _with_games_placed(
    catalogue: Catalogue, bundle: _PackedBundle, data: bytes
) -> tuple[Catalogue, _PackedBundle]:
    """Returns the catalogue with a file's games, and the file with each under the id that it has here."""
    from rolecall.exchange import game_file
    from rolecall.games.from_file.checking import checked_game
    from rolecall.games.from_file.loading.loader import GAME_ID

    if len(bundle.games) > game_file.MOST_GAMES:
        raise RolecallError(f"It has more than the limit of {game_file.MOST_GAMES} games.")
    games, new_ids = [], {}
    for sent in bundle.games:
        with _blamed(f"Game “{one_line(sent.name)[:60]}”"):
            if not GAME_ID.fullmatch(sent.id):
                raise RolecallError("Its id is not one that a game can have.")
            game = checked_game(sent.text)
            name = one_line(sent.name)[:64] or game.title
            versions = sent.versions or (game_file.version_of(sent.text),)
            games.append(game_file.placed(catalogue, replace(sent, name=name, versions=versions)))
        catalogue, new_ids[sent.id] = catalogue.with_files(games[-1:]), games[-1].id
    if any(old != new for old, new in new_ids.items()):
        game_file.with_games_renamed(plain := msgspec.json.decode(data), new_ids)
        bundle = msgspec.json.decode(msgspec.json.encode(plain), type=_PackedBundle)
    return catalogue, replace(bundle, games=tuple(games))


def _upgraded(data: bytes, version: int) -> bytes:
    plain = msgspec.json.decode(data)
    for old in upgrades.formats_since(version):
        upgrades.rolecall_file(plain, old)
    return msgspec.json.encode(plain)


@contextmanager
def _blamed(culprit: str) -> Iterator[None]:
    with error_location(culprit):
        try:
            yield
        except msgspec.ValidationError as error:
            raise RolecallError(f"{error}.") from error
        except msgspec.DecodeError as error:
            raise RolecallError(f"It is cut short or damaged ({error}).") from error
        except UNREADABLE as error:
            raise RolecallError(f"Its parts don't fit together ({error!r}).") from error


def _check_games(catalogue: Catalogue, games: Any) -> None:
    if not games:
        raise RolecallError("It names no game.")
    if unknown := set(games) - set(catalogue):
        raise RolecallError(f"This version of Rolecall has no game called “{min(unknown)}”.")


def check_campaign(catalogue: Catalogue, campaign: Campaign) -> None:
    """Raises RolecallError if the campaign names a game or a house rule that can't be used."""
    with _blamed(f"Campaign “{campaign.name}”"):
        _check_games(catalogue, campaign.games)
        for game in catalogue.among(()):
            for milestone in game.milestones:
                milestone.number(campaign)
            for option in game.options:
                if option.key in campaign.options:
                    option.accept(str(campaign.options[option.key]))


def _check_pages(bundle: Bundle) -> None:
    homes = {campaign.id for campaign in bundle.campaigns}
    if len(homes | {page.id for page in bundle.pages}) < len(homes) + len(bundle.pages):
        raise RolecallError("A page of the journal has the id of another, or of its campaign.")
    for page in bundle.pages:
        if page.campaign_id not in homes:
            raise RolecallError(f"The campaign of the page “{page.name}” is not in the file.")


def _checked_pack(catalogue: Catalogue, pack: Pack) -> Pack:
    with _blamed(f"Pack “{pack.name}”"):
        return pack_file.validated(catalogue, pack_file.from_plain(catalogue, msgspec.to_builtins(pack)))


def _checked(catalogue: Catalogue, character: Character, bundle: Bundle, checker: SheetChecker) -> Character:
    with _blamed(f"“{character.name}”"):
        if not character.is_acquaintance:
            _check_games(catalogue, character.sheets)
        if not one_line(character.name):
            raise RolecallError("A character needs a name.")
        figures = msgspec.json.encode((character.sheets, character.counters))
        has_ten_digits = b"0" * 10 in figures.translate(_DIGITS_AS_ZEROS)  # far quicker than the pattern
        if has_ten_digits and (huge := _HUGE_NUMBER.search(_STRING.sub(b"", figures))):
            raise RolecallError(f"{huge[0][:20].decode()} is past the limit of 999,999,999.")
        if character.portrait_id and character.portrait_id not in bundle.portraits:
            raise RolecallError("Their portrait is not in the file.")
        character = _unpacked(catalogue, character)
        if max(figures.count(b","), len(character.tags), len(character.approved)) >= MAX_ITEMS:
            _check_lengths(character)
        for game_id, sheet in character.sheets.items():
            checker.check(catalogue[game_id], sheet)
        return character


def _check_lengths(character: Character) -> None:
    for struct in (character, *character.sheets.values()):
        for name, value in msgspec.structs.asdict(struct).items():
            if isinstance(value, tuple | dict) and len(value) > MAX_ITEMS:
                raise RolecallError(f"Their list of {name} is past the limit of {MAX_ITEMS:,} items.")


def _check_fight(catalogue: Catalogue, fight: StoredFight) -> None:
    with _blamed(f"Fight “{fight.name}”"):
        _check_games(catalogue, [fight.game])
        datetime.fromisoformat(fight.started_at)
        game = catalogue[fight.game]
        combat = game.combat(Rules(game.shipped))
        setup, *steps = (msgspec.json.encode(each).decode() for each in (fight.setup, *fight.steps))
        record = FightRecord(
            combat, read_setup(combat, setup), tuple(read_step(combat, step) for step in steps)
        )
        if not 0 <= fight.position <= len(steps) or not record.state.lineup():
            raise RolecallError("Its steps are incomplete.")


def json_schema() -> dict[str, Any]:
    """Returns the published schema, in which each game's sheet and pack content are spelled out."""
    built_in, from_file = SHIPPED.among(()), list(SHIPPED.values())[-1]
    contents = [game.content_type for game in (*built_in, from_file)]
    sheets = [
        (game.id.replace("-", "_"), game.sheet_type, msgspec.field(default=None, name=game.id))
        for game in built_in
    ]
    (root, by_game, any_other, *kinds), components = msgspec.json.schema_components(
        [Bundle, msgspec.defstruct("Sheets", sheets), from_file.sheet_type, *contents]
    )
    for described in components["Sheets"]["properties"].values():
        described.pop("default", None)
    components["Sheets"]["additionalProperties"] = any_other
    components["Character"]["properties"]["sheets"] = by_game
    components["Pack"]["properties"]["content"] = {"anyOf": kinds}
    components["Bundle"]["required"] = ["rolecall"]
    for component in components.values():
        component.pop("description", None)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": components}
