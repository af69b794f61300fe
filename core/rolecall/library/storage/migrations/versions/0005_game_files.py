"""Adds the game files that a library holds."""

import sqlalchemy as sa
from alembic import op

revision = "rolecall_0005"
down_revision = "rolecall_0004"


def upgrade() -> None:
    columns = [sa.Column(name, sa.Text, nullable=False) for name in ("id", "name", "data")]
    op.create_table("games", *columns, sa.PrimaryKeyConstraint("id", name="pk_games"))
