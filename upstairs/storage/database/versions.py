"""The versions of the database's tables, and the steps between them. docs/formats.md describes the tables."""

import sqlalchemy as sa

from upstairs.i18n import _
from upstairs.storage.classes import tables as class_tables
from upstairs.storage.database import days
from upstairs.storage.database.trouble import DatabaseTrouble
from upstairs.storage.rooms import migrations, tables

_TABLES = (days.metadata, tables.metadata, class_tables.metadata)
_STEPS = (migrations.do_without_hosts, class_tables.add_classes)
"""The first leads from version 1 to 2. To change the tables, add a step, and freeze a sample in tests/."""
VERSION = len(_STEPS) + 1

versions = sa.Table("upstairs_schema", sa.MetaData(), sa.Column("version", sa.Integer, nullable=False))


class NoVersion(ValueError): ...


def bring_up_to_date(connection: sa.Connection) -> None:
    """Call it in a transaction that writes, so that only one process does it, and does all of it or none."""
    if not sa.inspect(connection).has_table(versions.name):
        for metadata in (versions.metadata, *_TABLES):
            metadata.create_all(connection)
        connection.execute(versions.insert().values(version=VERSION))
    found = connection.scalar(sa.select(versions.c.version))
    if not isinstance(found, int) or found < 1:
        raise NoVersion(_("The table {name} has no version.").format(name=versions.name))
    if found > VERSION:
        message = _("The server’s database is from a later version of Upstairs, and is left as it is.")
        raise DatabaseTrouble(message)
    for version, step in enumerate(_STEPS[found - 1 :], found + 1):
        step(connection)
        connection.execute(versions.update().values(version=version))
