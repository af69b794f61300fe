"""Adds what format 3 keeps beside the records: tallies' changes, open questions and deletions."""

import sqlalchemy as sa
from alembic import op

from rolecall.library.storage.migrations.records import upgrade_records

revision = "rolecall_0004"
down_revision = "rolecall_0003"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "tally_changes",
        sa.Column("number", sa.Integer, nullable=False),
        *_texts("operation", "record_id", "at"),
        sa.Column("in_journal", sa.Boolean, nullable=False),
        *_texts("data"),
        sa.PrimaryKeyConstraint("number", name="pk_tally_changes"),
        sqlite_autoincrement=True,
    )
    for column in ("operation", "record_id"):
        op.create_index(f"ix_tally_changes_{column}", "tally_changes", [column])
    for table in ("questions", "deletions"):
        op.create_table(table, *_texts("part", "data"), sa.PrimaryKeyConstraint("part", name=f"pk_{table}"))
    upgrade_records(op.get_bind(), 2, only_fights=True)
