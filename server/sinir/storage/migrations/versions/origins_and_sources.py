"""Adds where each browser came from, and what each snapshot was made of."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("shares", sa.Column("source", sa.String(64)))
    op.create_table(
        "origins",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("address", sa.String(64), nullable=False, index=True),
    )
