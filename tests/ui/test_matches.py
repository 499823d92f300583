"""The widget that shows stored scores, and plays matches afresh."""

import asyncio

from tests.ui.user import deliver
from upstairs.ui import habits
from upstairs.ui.habits import Matches


def nearest(option):
    return -option.me.steps


def highest(option):
    return option.me.field.floor


def pressed(widget, *actions):
    async def press():
        for action in actions:
            deliver(widget, action)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(press())
    return widget.html


def test_it_shows_the_stored_score_and_plays_only_on_the_button(monkeypatch):
    monkeypatch.setattr(habits, "FRESH_GAMES", 4)
    widget = Matches({"Known": ([nearest], [highest]), "<i>Mine": ([highest], [])})
    assert widget.html.count("Stored result.") == widget.html.count("of 2,000 games") == 1
    assert "&lt;i&gt;Mine" in widget.html
    assert "Just played" not in widget.html
    assert pressed(widget, "PlayMatches").count("of 4 games") == 2


def test_it_can_be_stopped():
    assert "Just played" not in pressed(Matches({"A": ([nearest], [])}), "PlayMatches", "StopMatches")


def test_a_habit_that_fails_is_named_on_the_page():
    widget = Matches({"A": ([lambda option: option.luck], [])})
    assert "A habit has failed: AttributeError" in pressed(widget, "PlayMatches")
