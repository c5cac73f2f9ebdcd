"""Adds the list of links that were revoked."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table("revocations", sa.Column("id", sa.String(32), primary_key=True))
