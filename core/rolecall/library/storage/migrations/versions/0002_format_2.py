"""Brings every record from format 1 to format 2."""

from alembic import op

from rolecall.library.storage.migrations.records import upgrade_records

revision = "rolecall_0002"
down_revision = "rolecall_0001"


def upgrade() -> None:
    upgrade_records(op.get_bind(), 1)
