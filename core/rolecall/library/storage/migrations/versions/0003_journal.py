"""Adds the journal's pages, and the table of search texts, which is filled after every upgrade."""

import sqlalchemy as sa
from alembic import op

revision = "rolecall_0003"
down_revision = "rolecall_0002"


def upgrade() -> None:
    op.create_table(
        "pages",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("id", "campaign_id", "name")),
        sa.Column("trashed_at", sa.Text),
        sa.Column("data", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_pages"),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name="fk_pages_campaign_id",
            deferrable=True,
            initially="DEFERRED",
        ),
    )
    op.create_index("ix_pages_campaign_id", "pages", ["campaign_id"])
    op.create_table(
        "search_texts",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("id", "text")),
        sa.PrimaryKeyConstraint("id", name="pk_search_texts"),
    )
