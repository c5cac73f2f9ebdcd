"""Creates the tables."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "projects",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False, index=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("stamp", sa.String(32), nullable=False),
        sa.Column("receipts", sa.JSON, nullable=False),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("sketch", sa.JSON, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "shares",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), index=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("with_rows", sa.Boolean, nullable=False),
        sa.Column("hidden", sa.JSON, nullable=False),
        sa.Column("presents", sa.String(32)),
        sa.Column("source", sa.String(64)),
        sa.Column("revoke_digest", sa.String(64), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("picture", sa.LargeBinary),
        sa.Column("content", sa.LargeBinary),
    )
    op.create_table(
        "keys",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("library", sa.String(32), nullable=False, index=True),
        sa.Column("recovers", sa.Boolean, nullable=False),
    )
    op.create_table("revocations", sa.Column("id", sa.String(32), primary_key=True))
    op.create_table(
        "origins",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("address", sa.String(64), nullable=False, index=True),
    )
