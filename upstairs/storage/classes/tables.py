"""The classes' tables in the database. docs/formats.md describes them."""

import sqlalchemy as sa

metadata = sa.MetaData()
classes = sa.Table(
    "upstairs_classes",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("code", sa.Text, nullable=False, unique=True),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("lessons", sa.Text, nullable=False),
    sa.Column("opener", sa.Text, nullable=False),
    sa.Column("day", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
)
pupils = sa.Table(
    "upstairs_pupils",
    metadata,
    sa.Column("class_id", sa.ForeignKey(classes.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("results", sa.Text, nullable=False),
    sa.Column("in_hand", sa.Text, nullable=False),
    sa.Column("since", sa.Double, nullable=False),
    sa.Column("seen", sa.Double, nullable=False),
)

_VERSION_3 = (
    """CREATE TABLE upstairs_classes (
        id TEXT NOT NULL PRIMARY KEY, code TEXT NOT NULL UNIQUE, title TEXT NOT NULL, lessons TEXT NOT NULL,
        opener TEXT NOT NULL, day INTEGER NOT NULL, revision INTEGER NOT NULL)""",
    """CREATE TABLE upstairs_pupils (
        class_id TEXT NOT NULL REFERENCES upstairs_classes (id) ON DELETE CASCADE, id TEXT NOT NULL,
        name TEXT NOT NULL, results TEXT NOT NULL, in_hand TEXT NOT NULL,
        since DOUBLE PRECISION NOT NULL, seen DOUBLE PRECISION NOT NULL, PRIMARY KEY (class_id, id))""",
)


def add_classes(connection: sa.Connection) -> None:
    """From version 2 to 3. It spells out its SQL, since the tables above may change again."""
    for statement in _VERSION_3:
        connection.exec_driver_sql(statement)
