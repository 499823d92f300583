"""Counting the days on which the database is used. Ages are measured in these, and never by the clock.

However wrong a clock is, it adds only one day to the count for each day on which it is read.
"""

import sqlalchemy as sa

SECONDS = 24 * 60 * 60
metadata = sa.MetaData()
days = sa.Table(
    "upstairs_days", metadata, sa.Column("day", sa.Integer, primary_key=True, autoincrement=False)
)


def today(connection: sa.Connection) -> int:
    """How many days have been counted."""
    return connection.execute(sa.select(sa.func.count()).select_from(days)).scalar_one()


def count_in(connection: sa.Connection, now: float) -> bool:
    """Count the day that the clock shows. True if it is a new one. Write on the subject "days" for this."""
    day = int(now // SECONDS)
    is_new = connection.scalar(days.select().where(days.c.day == day)) is None
    if is_new:
        connection.execute(days.insert().values(day=day))
    return is_new


def last_expired(connection: sa.Connection, kept_days: int) -> int:
    """What was last used on this day or earlier is older than `kept_days`, even if one day was false."""
    return today(connection) - kept_days - 2
