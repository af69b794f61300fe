"""Brings every record from format 1 to format 2, and adds campaigns' history, ancestors and lasting undo."""

import sqlalchemy as sa
from alembic import op

from rolecall.library.storage.migrations.records import upgrade_records

revision = "rolecall_0002"
down_revision = "rolecall_0001"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.execute("ALTER TABLE versions RENAME COLUMN character_id TO record_id")
    op.add_column("versions", sa.Column("kind", sa.Text, nullable=False, server_default="character"))
    op.add_column("operations", sa.Column("token", sa.Text, nullable=False, server_default=""))
    op.create_table("lineages", *_texts("part", "data"), sa.PrimaryKeyConstraint("part", name="pk_lineages"))
    op.create_table(
        "ancestors",
        *_texts("part", "version", "data"),
        sa.PrimaryKeyConstraint("part", "version", name="pk_ancestors"),
    )
    op.create_table(
        "undo_steps",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        *_texts("label"),
        sa.Column("size", sa.Integer, nullable=False),
        *_texts("data"),
        sa.PrimaryKeyConstraint("number", name="pk_undo_steps"),
    )
    upgrade_records(op.get_bind(), 1)
