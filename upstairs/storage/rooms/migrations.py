"""Steps that bring older tables of rooms up to date. Their SQL is spelt out, as tables change again."""

import sqlalchemy as sa

_VERSION_2 = (
    "CREATE TABLE upstairs_days (day INTEGER NOT NULL PRIMARY KEY)",
    "ALTER TABLE upstairs_rooms RENAME COLUMN host TO opener",
    "ALTER TABLE upstairs_rooms ADD COLUMN day INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE upstairs_rooms ADD COLUMN answer JSON",
    "ALTER TABLE upstairs_rooms ADD COLUMN handovers JSON NOT NULL DEFAULT '[]'",
    "ALTER TABLE upstairs_visits ADD COLUMN since DOUBLE PRECISION NOT NULL DEFAULT 0",
    "ALTER TABLE upstairs_wrong_codes ADD COLUMN browser TEXT NOT NULL DEFAULT ''",
    "CREATE INDEX ix_upstairs_rooms_series ON upstairs_rooms (series)",
    # Rooms that have not begun now last 3 days, but these were promised 90.
    "UPDATE upstairs_rooms SET day = 87 WHERE id NOT IN (SELECT room FROM upstairs_moves)",
)
_LAST_OR_CUT_OFF = """
SELECT id, series FROM upstairs_rooms WHERE rematch IS NULL OR rematch NOT IN (SELECT id FROM upstairs_rooms)
ORDER BY rematch IS NULL, opened
"""


def do_without_hosts(connection: sa.Connection) -> None:
    """From version 1 to 2."""
    for statement in _VERSION_2:
        connection.exec_driver_sql(statement)
    # Version 1 deleted the games of a series one by one. Close the gaps, so that each has one last game.
    ends = connection.exec_driver_sql(_LAST_OR_CUT_OFF).all()
    last = {end.series: end.id for end in ends}
    relink = sa.text("UPDATE upstairs_rooms SET rematch = nullif(:last, id) WHERE id = :id")
    if ends:
        connection.execute(relink, [{"id": end.id, "last": last[end.series]} for end in ends])
