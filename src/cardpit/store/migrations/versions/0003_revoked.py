"""A table for the cookies and links that have been revoked."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table("revoked", sa.Column("digest", sa.Text, primary_key=True))
