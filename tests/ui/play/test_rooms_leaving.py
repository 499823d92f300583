"""Players who leave a room, those who stay, and those who come back."""

from dataclasses import replace
from functools import cache

import pytest
import sqlalchemy as sa
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tests.ui.play.friends import Friend, finish, host, join, play, stored_moves
from upstairs import Game, Layout, bots
from upstairs.engine.moves import Place
from upstairs.storage.rooms.database import open_database
from upstairs.storage.rooms.room import fresh_secret, new_room, visitor_with
from upstairs.ui.pages.play.room.keys import SeatKey
from upstairs.ui.pages.play.room.session import AnswerTakeBack, HandOver, InRoom, TakeSeat, TakeSeatAgain

pytestmark = pytest.mark.usefixtures("time", "rooms")
LONG = 135


def hand_over(friend, seat, bot):
    friend.press("Hand the seat over" if "Hand the seat over" in friend.labels else "Seats and invitation")
    friend.send("HandOver", f"{seat} {bot}")


def test_a_guest_hands_the_hosts_seat_to_a_computer_and_the_host_takes_it_again(pair, time):
    ada, ben = pair
    watcher = Friend(ada.link)
    time.passes(30, ben.now, watcher.now)
    assert "Ada is away. A seat can be handed over once" in ben.look().text
    ben.session.apply(HandOver(0, "club"))
    assert "away for 2 minutes" in ben.session.message.text
    time.passes(LONG, ben.now, watcher.now)
    watcher.session.apply(HandOver(0, "club"))
    assert "Hand the seat over" not in watcher.look().labels
    assert ben.look().widget.game.seats[0].name == "Ada"
    hand_over(ben, 0, "club")
    ben.now.play(Place("a1"))
    back = ada.reloaded()
    assert "While you were away, Ben handed your seat over. A computer has it now." in back.text
    back.press("Take the seat again")
    play([back, ben], 2)
    assert (ben.widget.game.seats[0].name, len(stored_moves(ben))) == ("Ada", 3)
    assert "handed" not in back.text


def test_a_newcomer_keeps_the_seat_and_whoever_comes_back_is_told(pair, time):
    ada, ben = pair
    play(pair, 1)
    time.passes(LONG, ada.now)
    hand_over(ada.look(), 1, None)
    cleo = join(ada, "Cleo")
    ben.make("place j1")
    assert "Ada handed your seat over. Cleo has it now" in ben.text
    ben.session.apply(TakeSeatAgain())
    cleo.make("place k1")
    assert (stored_moves(ada), ben.look().now.seat) == (("place a1", "place k1"), None)


def test_a_guest_fills_a_free_seat_after_the_host_has_handed_over_their_own():
    ada = host("human", "human")
    ben = join(ada, "Ben")
    ada.send("HandOver", "0 club")
    assert "You have handed your seat over." in ada.text
    ben.look().send("HandOver", "2 runner")
    assert [seat.name or seat.bot for seat in ben.widget.game.seats] == ["club", "Ben", "runner"]


def test_a_refusal_does_not_hide_the_offer_to_hand_over(pair, time):
    ada, ben = pair
    ada.make("place a1")
    ada.press("Ask to take your move back")
    ben.look().press("Refuse")
    time.passes(LONG, ada.now)
    assert "Your move stands" in ada.look().text
    assert "Hand the seat over" in ada.labels


def test_one_who_reads_the_review_is_told_of_a_rematch_and_keeps_the_seat(pair, time):
    ada, ben = pair
    finish(pair)
    ben.press("Review the game")
    ada.press("Rematch")
    time.passes(2 * LONG, ada.now, ben.now)
    assert "A rematch is waiting." in ben.look().text
    assert 'data-title="Rematch"' in ben.panel.html
    assert "Ben is not yet here." in ada.look().text
    assert "away" not in ada.text
    assert "Hand the seat over" not in ada.labels
    time.passes(LONG, ada.now)
    hand_over(ada.look(), 0, "club")
    ben.press("Go to the rematch")
    ben.press("Take the seat again")
    assert "Your turn, Ben" in ben.text


def test_a_seat_that_a_computer_has_can_be_taken_again_in_the_rematch(pair):
    ada, ben = pair
    hand_over(ben, 1, "club")
    finish([ada])
    ada.press("Rematch")
    (back := Friend(ada.link, ben.page.store.entries)).press("Take the seat again")
    assert [seat.name for seat in back.widget.game.seats] == ["Ben", "Ada"]


@pytest.fixture
def database(sqlite_url):
    """One that does not wait for the disk."""
    database = open_database(sqlite_url)
    sa.event.listen(
        database.sql.backend.engine, "connect", lambda new, _record: new.execute("PRAGMA synchronous = OFF")
    )
    database.sql.close()
    return database


SEEDS = {2: 39, 3: 30, 4: 1}
"""For each number of players, dice that make a short game."""


def next_move(game):
    if game.phase == "roll":
        return game.copy(seed=SEEDS[len(game.seats)]).roll()
    return bots.create("runner", seed=1).choose(game)


def new_game(players):
    return Game(Layout.load("headquarters"), players=players, seed=SEEDS[players])


@cache
def all_moves(players):
    game = new_game(players)
    while not game.outcome:
        game.play(next_move(game))
    return tuple(map(str, game.history))


def move_if_due(now):
    """Make the move that this page would let its player make, or would make for a computer."""
    player = now.game.player
    is_due = now.may_act or (player is not None and now.room.seats[player].bot and now.moves_computers(True))
    if is_due:
        now.play(next_move(now.game))
    return is_due


def act(now, deed, seat):
    """Do it only if the page offers it."""
    request = now.room.request
    if deed == "move":
        move_if_due(now)
    elif deed == "ask" and now.undo_point is not None:
        now.take_back(now.undo_point)
    elif deed in ("allow", "refuse") and request:
        now.apply(AnswerTakeBack(request.moves, deed == "allow"))
    elif deed in ("free", "computer") and now.may_hand_over(seat):
        now.apply(HandOver(seat, None if deed == "free" else "runner"))
    elif deed == "sit" and now.room.free_seats:
        now.apply(TakeSeat("Ada"))
    elif deed == "sit" and now.visitor in now.room.members:
        now.apply(TakeSeatAgain())


def go_on(now):
    """What someone does who wants to finish. They leave alone whoever is there."""
    act(now, "sit", 0)
    if now.room.request and now.seat in now.room.request.waits_for:
        act(now, "allow", 0)
    for seat in (*now.room.free_seats, *filter(now.is_away, now.awaited_seats)):
        act(now, "computer", seat)
    move_if_due(now)


_DEEDS = ("move", "ask", "allow", "refuse", "free", "computer", "sit", "leave", "come back", "wait")
_NUMBER = st.integers(0, 3)


@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    players=st.integers(2, 4),
    moves_left=st.integers(0, 100),
    story=st.lists(st.tuples(_NUMBER, st.sampled_from(_DEEDS), _NUMBER), min_size=4, max_size=25),
    staying=st.sets(_NUMBER, min_size=1),
)
@example(3, 100, [(0, "move", 0), (0, "ask", 0), (1, "allow", 0), (1, "computer", 1)], {1})
@example(3, 100, [(1, "computer", 1), (0, "move", 0), (0, "ask", 0)], {1})
def test_whoever_leaves_at_whatever_moment_those_who_stay_can_finish(
    database, time, players, moves_left, story, staying
):
    """Four people are at two to four seats. At least one stays who has a seat or can take one."""
    keys = [fresh_secret() for _person in range(4)]
    room = database.create(new_room(new_game(players), visitor_with(keys[0])), keys[0])
    pages = {}

    def come(person):
        pages[person] = InRoom(database, room.id, [SeatKey(keys[person])])

    def seen(now):
        if now.look_for_news():
            now.catch_up()
        return now

    for person in range(4):
        come(person)
        act(pages[person], "sit", 0)
    made = all_moves(players)[: -1 - moves_left]
    database.change(room.id, lambda now: replace(now, moves=made))
    for person, deed, seat in story:
        if deed == "leave":
            pages.pop(person, None)
        elif deed == "come back":
            come(person)
        elif deed == "wait":
            time.passes(LONG, *pages.values())
        elif person in pages:
            act(seen(pages[person]), deed, seat % players)

    room = database.load(room.id)
    could_play = [
        person for person in range(4) if room.free_seats or visitor_with(keys[person]) in room.members
    ]
    pages.clear()
    for person in staying if staying & {*could_play} else {*staying, could_play[0]}:
        come(person)
    waits = 0
    while not all(seen(now).game.outcome for now in pages.values()):
        before = database.revision(room.id)
        for now in pages.values():
            go_on(seen(now))
        if database.revision(room.id) == before:
            waits += 1
            assert waits <= 2, "Nobody can do anything, however long they wait."
            time.passes(LONG, *pages.values())
