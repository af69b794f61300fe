"""Campaigns, packs, characters and their versions, portraits, fights and the log of operations."""

import sqlalchemy as sa
from alembic import op

revision = "rolecall_0001"
down_revision = None


def _key(table: str, *columns: str) -> sa.PrimaryKeyConstraint:
    return sa.PrimaryKeyConstraint(*columns, name=f"pk_{table}")


def _link(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [target], name=name, deferrable=True, initially="DEFERRED")


def _texts(*names: str, nullable: bool = False) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=nullable) for name in names]


def upgrade() -> None:
    for table in ("campaigns", "packs"):
        op.create_table(
            table, *_texts("id", "name", "data"), *_texts("trashed_at", nullable=True), _key(table, "id")
        )
    op.create_table(
        "portraits",
        *_texts("id"),
        sa.Column("thumbnail", sa.LargeBinary, nullable=False),
        sa.Column("image", sa.LargeBinary, nullable=False),
        _key("portraits", "id"),
    )
    op.create_table(
        "characters",
        *_texts("id", "campaign_id", "name"),
        *_texts("trashed_at", nullable=True),
        *_texts("listing", "data"),
        _key("characters", "id"),
        _link("characters", "campaign_id", "campaigns.id"),
    )
    op.create_index("ix_characters_roster", "characters", ["campaign_id", "trashed_at", "id", "listing"])
    op.create_table(
        "fights",
        *_texts("id", "campaign_id", "game", "name", "started_at"),
        *_texts("verdict", "trashed_at", nullable=True),
        *_texts("setup"),
        _key("fights", "id"),
        _link("fights", "campaign_id", "campaigns.id"),
    )
    op.create_index("ix_fights_campaign_id", "fights", ["campaign_id"])
    op.create_table(
        "fight_steps",
        *_texts("fight_id"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        *_texts("data"),
        _key("fight_steps", "fight_id", "number"),
        _link("fight_steps", "fight_id", "fights.id"),
    )
    op.create_table(
        "versions",
        *_texts("character_id"),
        sa.Column("number", sa.Integer, nullable=False),
        *_texts("replaced_at", "replaced_by", "data"),
        _key("versions", "character_id", "number"),
    )
    op.create_table(
        "operations",
        sa.Column("number", sa.Integer, nullable=False),
        *_texts("changes"),
        _key("operations", "number"),
    )
