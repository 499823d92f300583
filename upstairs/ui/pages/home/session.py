"""The home page's own commands: importing work that was exported elsewhere, and removing all work."""

from collections.abc import Callable
from functools import partial

from upstairs.i18n import _, ngettext
from upstairs.storage import backup
from upstairs.storage.learners import for_import
from upstairs.storage.store import Store
from upstairs.ui.toolkit import opening
from upstairs.ui.toolkit.commands import Command, Note


class ImportBackup(Command):
    name: str
    data: bytes


class RemoveWork(Command):
    pass


def import_backup(store: Store, command: ImportBackup, tell: Callable[[Note], None]) -> None:
    """`tell` hears what came of it, once the browser has said whether all of it fits."""

    def report(added: set[str]) -> None:
        unstored = set(filter(store.give_up, added))
        items = {key for key in added if not backup.is_setting(key)}
        count, missed = len(items - unstored), len(items & unstored)
        text = ngettext("{count} new item was imported.", "{count} new items were imported.", count)
        no_room = _(
            "There was no room for {count} more. Delete some earlier games or drafts, and import again."
        )
        sentences = [text.format(count=count), *([no_room.format(count=missed)] if missed else [])]
        tell(Note("bad" if missed else "good", " ".join(sentences)))

    try:
        store.when_answered(partial(report, backup.add(store, for_import(store, backup.read(command.data)))))
    except ValueError as error:
        tell(opening.failure(error, command.name))
