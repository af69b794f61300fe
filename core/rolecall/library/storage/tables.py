"""The schema as it is today. A change here needs a revision in migrations/versions."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, LargeBinary, MetaData, Table, Text

REVISION = "rolecall_0005"

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _refers_to(column: str) -> ForeignKey:
    # Checked at commit, so that undo can put rows back in any order. Nothing cascades.
    return ForeignKey(column, deferrable=True, initially="DEFERRED")


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("data", Text, nullable=False),
    Column("trashed_at", Text),
)

packs = Table(
    "packs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("data", Text, nullable=False),
    Column("trashed_at", Text),
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("data", Text, nullable=False),
)

portraits = Table(
    "portraits",
    metadata,
    Column("id", Text, primary_key=True),
    Column("thumbnail", LargeBinary, nullable=False),
    Column("image", LargeBinary, nullable=False),
)

# `listing` repeats what the roster shows, so that the roster never has to read a sheet.
characters = Table(
    "characters",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign_id", Text, _refers_to("campaigns.id"), nullable=False),
    Column("name", Text, nullable=False),
    Column("trashed_at", Text),
    Column("listing", Text, nullable=False),
    Column("data", Text, nullable=False),
    Index("ix_characters_roster", "campaign_id", "trashed_at", "id", "listing"),  # all that the roster reads
)

# What a search goes through for each character. It is apart from `listing`, since notes can be long.
search_texts = Table(
    "search_texts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

# The journal's entries and other pages.
pages = Table(
    "pages",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign_id", Text, _refers_to("campaigns.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("trashed_at", Text),
    Column("data", Text, nullable=False),
)

fights = Table(
    "fights",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign_id", Text, _refers_to("campaigns.id"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("started_at", Text, nullable=False),
    Column("verdict", Text),
    Column("trashed_at", Text),
    Column("setup", Text, nullable=False),
)

fight_steps = Table(
    "fight_steps",
    metadata,
    Column("fight_id", Text, _refers_to("fights.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("undone", Boolean, nullable=False),
    Column("data", Text, nullable=False),
)

# What a character, campaign or page was until an operation replaced it. The present version is not here.
versions = Table(
    "versions",
    metadata,
    Column("record_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("replaced_at", Text, nullable=False),
    Column("replaced_by", Text, nullable=False),
    Column("data", Text, nullable=False),
    Column("kind", Text, nullable=False, server_default="character"),
)

# The versions that each part of a record descends from, of those that were exported or imported.
lineages = Table(
    "lineages",
    metadata,
    Column("part", Text, primary_key=True),
    Column("data", Text, nullable=False),
)

# What those versions held. Undo leaves these alone, since a file may still name one.
ancestors = Table(
    "ancestors",
    metadata,
    Column("part", Text, primary_key=True),
    Column("version", Text, primary_key=True),
    Column("data", Text, nullable=False),
)

# The gains and losses of each record's tallies, a row for each operation. Those that end a fight have the
# time at which it began, and the gauges that it set.
tally_changes = Table(
    "tally_changes",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("operation", Text, nullable=False, index=True),
    Column("record_id", Text, nullable=False, index=True),
    Column("at", Text, nullable=False),
    Column("in_journal", Boolean, nullable=False),
    Column("data", Text, nullable=False),
    sqlite_autoincrement=True,
)

# The open questions of each part of a record.
questions = Table(
    "questions",
    metadata,
    Column("part", Text, primary_key=True),
    Column("data", Text, nullable=False),
)

# The deletions that files have carried, or will. One outlasts the emptying of the trash.
deletions = Table(
    "deletions",
    metadata,
    Column("part", Text, primary_key=True),
    Column("data", Text, nullable=False),
)

# The window's latest steps to undo and redo, so that they outlast a restart.
undo_steps = Table(
    "undo_steps",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("undone", Boolean, nullable=False),
    Column("label", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("data", Text, nullable=False),
)

# The keys that the latest operations touched, so that each program can follow what the others do.
operations = Table(
    "operations",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("changes", Text, nullable=False),
    Column("token", Text, nullable=False, server_default=""),  # tells it from its number in another copy
)
