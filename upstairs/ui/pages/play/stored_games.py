"""Keeping games in the browser, with all that a reload must bring back. docs/formats.md lists the options."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from upstairs.engine import game_file, wording
from upstairs.engine.game import Game
from upstairs.engine.moves import Roll, parse_move
from upstairs.engine.position import Phase
from upstairs.engine.seats import names
from upstairs.i18n import _, isolated, shown_name
from upstairs.storage.saved_files import SavedFile, SavedFiles
from upstairs.storage.store import Store
from upstairs.ui.pages.play.by_link import ByLink, Side
from upstairs.ui.pages.play.room.session import InRoom
from upstairs.ui.pages.play.seating import OneScreen, human_seats
from upstairs.ui.pages.play.shared_game import SharedGame
from upstairs.ui.pages.play.viewer import GameViewer
from upstairs.ui.toolkit import background

_DAMAGED = (ValueError, TypeError, KeyError, AttributeError)
"""What reading an option raises if it is not as we wrote it. The game then opens without that option."""


class Version(NamedTuple):
    """A stored game that began just as another did."""

    file: SavedFile
    moves: int
    shared_moves: int
    """How many of its moves and rolls, from the first on, the other game has too."""


class StoredGames:
    def __init__(self, store: Store) -> None:
        self.files = SavedFiles(store, "game")
        self._store = store
        self._last_saved: object = None

    def save(self, viewer: GameViewer) -> None:
        """Store the game on the board, if it or its options have changed."""
        if self._last_saved != (state := _state(viewer)):
            self._last_saved = state
            self.files.save(_title(viewer), viewer.game.dumps(), _options(viewer))

    def save_once_changed(self, viewer: GameViewer) -> None:
        """Store a game as a new one, but only when it changes. Until then a reload opens the last file."""
        self.files.work_on(None)
        self._last_saved = _state(viewer)

    def load(self, file: SavedFile) -> GameViewer:
        """The game as it was left, at one screen or by link. Raises ValueError if it is damaged."""
        game, options = Game.loads(file.text, progress=background.loading_progress()), file.options
        game.real_dice |= bool(options.get("real_dice"))  # Format 1 of saved games had no place for it.
        side = _side(game, options)
        shared = SharedGame(ByLink(game, side, self._store) if side else OneScreen(game))
        shared.auto = options.get("auto") is not False
        viewer = GameViewer(shared, coached=bool(options.get("coach")))
        viewer.distant_moves = distant if type(distant := options.get("distant")) is int else 0
        for restore in (_restore_rolls, _restore_redo, _restore_faces):
            with suppress(*_DAMAGED):
                restore(viewer, options)
        return viewer

    def continued_by(self, game: Game) -> SavedFile | None:
        """The longest game at one screen that this one has all of, so that it can take that one's place."""
        whole = [
            version
            for version in self._versions(game)
            if version.shared_moves == version.moves
            and not version.file.options.keys() & {"room", "link", "by_link", "undone"}
        ]
        return max(whole, key=lambda version: version.moves).file if whole else None

    def played_by_link(self, game: Game) -> Version | None:
        """If this browser plays that game by link: the stored version that is most like it."""
        by_link = [one for one in self._versions(game) if one.file.options.keys() & {"link", "by_link"}]
        return max(by_link, key=lambda one: (one.shared_moves, one.shared_moves == one.moves), default=None)

    def _versions(self, game: Game) -> Iterator[Version]:
        given = game_file.read(game.dumps())
        for file in self.files.all():
            with suppress(ValueError):
                stored = game_file.read(file.text) if str(game.seed) in file.text else None
                if stored and (stored.layout, stored.start, stored.seats, stored.seed) == given[:4]:
                    pairs = zip(stored.moves, given.moves, strict=False)
                    same = list(takewhile(lambda pair: pair[0] == pair[1], pairs))
                    yield Version(file, len(stored.moves), len(same))


def _state(viewer: GameViewer) -> object:
    return viewer.game, viewer.game.plies, viewer.game.seats, _options(viewer)


def _options(viewer: GameViewer) -> dict[str, object]:
    game, shared, seating = viewer.game, viewer.shared, viewer.seating
    if isinstance(seating, InRoom):
        seat = {"room": seating.room.id, "series": seating.room.series, "key": seating.key}
        return {**seat, "carried": True} if seating.keys[0].is_carried else {**seat}
    if_any: dict[str, object] = {
        "link": isinstance(seating, ByLink) and seating.side._asdict(),
        "undone": [list(map(str, moves)) for moves in shared.undone],
        "rolls": {
            str(number): str(roll) for number, roll in game.undone_rolls.items() if number > game.round
        },
        "faces": viewer.faces_entered,
        "distant": viewer.distant_moves,
    }
    always = {"auto": shared.auto, "real_dice": game.real_dice, "coach": viewer.coached}
    return always | {name: value for name, value in if_any.items() if value}


def _title(viewer: GameViewer) -> str:
    game = viewer.game
    players = wording.listed(names(game.seats))
    tower = isolated(shown_name(game.layout.name)) or "?"
    if game.phase is Phase.OVER:
        return _("{players}: finished on {tower}").format(players=players, tower=tower)
    title = _("{players}: round {round} on {tower}") if game.round else _("{players}: setting up on {tower}")
    title = title.format(players=players, round=game.round, tower=tower)
    if isinstance(viewer.seating, InRoom):
        return _("Room {code} · {game}").format(code=viewer.seating.room.code, game=title)
    return _("By link · {game}").format(game=title) if isinstance(viewer.seating, ByLink) else title


def _side(game: Game, options: Mapping[str, Any]) -> Side | None:
    humans = human_seats(game)
    with suppress(*_DAMAGED):
        if "by_link" in options:  # An earlier format has no seat, but whoever moved last here is the one.
            received = options["by_link"]
            movers = [ply.player for ply in game.plies[received:] if ply.player in humans]
            seat = movers[-1] if movers else game.player
        else:
            seat, received = Side(**options["link"])
        if type(seat) is int and seat in humans and type(received) is int and received >= 0:
            return Side(seat, received)
    return None


def _restore_rolls(viewer: GameViewer, options: Mapping[str, Any]) -> None:
    moves = {int(number): parse_move(text) for number, text in options.get("rolls", {}).items()}
    viewer.game.undone_rolls = {number: move for number, move in moves.items() if isinstance(move, Roll)}


def _restore_redo(viewer: GameViewer, options: Mapping[str, Any]) -> None:
    """The moves are made in a copy, which checks that they are legal."""
    ahead = viewer.game.copy()
    steps = [tuple(map(ahead.play, moves)) for moves in reversed(options.get("undone", []))]
    viewer.shared.undone = steps[::-1]


def _restore_faces(viewer: GameViewer, options: Mapping[str, Any]) -> None:
    entry, faces = viewer.roll_entry, options.get("faces", [])
    if entry and len(faces) < len(entry.sides):
        are_faces = (
            type(face) is int and 1 <= face <= n for face, n in zip(faces, entry.sides, strict=False)
        )
        entry.faces = list(faces) if all(are_faces) else []
