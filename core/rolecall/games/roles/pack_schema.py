"""The tables, field rules and checks of a Roles pack."""

from collections.abc import Iterator

from rolecall.gamekit import abilities
from rolecall.games.roles.content import ChallengeResult, Content, RoleEntry
from rolecall.packs import table_entries
from rolecall.packs.schema import FieldRule, Problem, Schema, names_in
from rolecall.packs.validation import spans


def _brief(entry: object) -> str:
    if isinstance(entry, RoleEntry):
        return "combat" if entry.combat else "non-combat"
    return f"on a {entry.face}" if isinstance(entry, ChallengeResult) else ""


def _check(own: Content, layered: Content) -> Iterator[Problem]:
    faces = [result.face for result in own.challenge]
    for result in own.challenge:
        if faces.count(result.face) > 1:
            yield Problem("challenge", result.name, "face", f"Another result is also on a {result.face}.")
    if missing := {1, 2, 3, 4} - {result.face for result in layered.challenge}:
        yield Problem("challenge", "all", "face", f"No result is on {spans(missing)}.")


SCHEMA = Schema(
    tables={
        "roles": "Roles",
        "fight_types": "Fight types",
        "challenge": "Challenge results",
        **abilities.TABLES,
        **table_entries.TABLES,
    },
    players_tables=("roles", "fight_types", "challenge", *abilities.TABLES),
    rules={
        **abilities.FIELD_RULES,
        **table_entries.FIELD_RULES,
        "combat": FieldRule("A combat role"),
        "species": FieldRule("A species"),
        "numbers": FieldRule("Numbers for rolling", low=1),
        "any_fight": FieldRule("Suits every fight"),
        "combat_roles": FieldRule("Suits combat roles"),
        "roles": FieldRule("Suits these roles", known=names_in("roles"), noun="role"),
        "unfit": FieldRule("But not these", known=names_in("roles"), noun="role"),
        "suggested_by": FieldRule("Suggested by these", known=names_in("roles"), noun="role"),
        "vehicles": FieldRule("Damages vehicles"),
        "face": FieldRule("Best d4", low=1, high=4),
    },
    brief=_brief,
    check=_check,
    restrictable_tables=("roles",),
)
