"""The first page of ``upstairs lab``. It is plain HTML, so it looks right without being run."""

import htpy as h

from upstairs.art.pictures import position_scene
from upstairs.art.scene import Scene
from upstairs.engine.layout import Layout
from upstairs.engine.position import arrange
from upstairs.engine.rules import Rules
from upstairs.i18n import N_, _
from upstairs.lessons import course
from upstairs.lessons.coding import steps
from upstairs.ui.board.view import still_picture
from upstairs.ui.shell.page import SECTIONS
from upstairs.ui.toolkit.elements import link

_TO_READ = (
    (steps.PAGE, steps.TITLE, N_("Write the game’s rules as seven short functions, and have them checked.")),
    ("api", N_("Upstairs in Python"), N_("A tour of towers, games and moves in your own code.")),
    ("write-a-player", N_("Write a player"), N_("Build a computer player, and measure how good it is.")),
    ("design", N_("How to design a tower"), N_("Find a tower’s faults, and mend them.")),
    ("template", N_("My first lesson"), N_("A template for a lesson of your own.")),
)
_OF_THE_APP = {"home": N_("Home"), "start": N_("Playing in ten minutes")} | SECTIONS | {"class": N_("Class")}


def title_scene() -> Scene:
    """The game in progress that this page and the home page show."""
    tower = Layout.load("headquarters").tower
    return position_scene(arrange(tower, Rules(), ["c9", "k11", "f13"], ["l13", "g19", "d16", "b12"]))


class Welcome:
    """The tower, how to run a notebook, and which notebooks to read."""

    def __repr__(self) -> str:
        return "<Welcome>"

    def _repr_html_(self) -> str:
        # These styles are inline, because a notebook that has not been run has no style sheet of ours.
        picture = h.div(style="float: right; width: 36%; max-width: 340px; margin: 0 0 12px 24px")
        lessons = [link(_(lesson.title), lesson.page) for lesson in course.lessons()]
        chapter = course.lesson(course.CHAPTER)
        after = [link(_("The final check"), "check"), link(_(chapter.title), chapter.page)]
        running = _(
            "A notebook shows still pictures until you run it. Open one, and choose Run ▸ Run All Cells in "
            "the menu at the top. To run one cell at a time, press Shift+Enter. This is your own copy, so "
            "change whatever you like."
        )
        pitch = _("Secret agents race to the helicopter on a villain’s roof, and everyone moves the guards.")
        content = (
            picture[still_picture(title_scene())],
            h.h1["Upstairs"],
            h.p[pitch],
            h.h2[_("How to run a notebook")],
            h.p[running],
            h.h2[_("Notebooks to read, in order")],
            h.p[_("First the course, which teaches the game and needs no Python:")],
            h.ol[[h.li[entry] for entry in (*lessons, *after)]],
            h.p[_("Then the notebooks with code:")],
            h.ol(start=len(lessons) + len(after) + 1)[
                [h.li[_underlined(_(title), page), ": ", _(about)] for page, title, about in _TO_READ]
            ],
            h.h2[_("The app’s own pages")],
            h.p[_("These are for using, not for reading. Run all their cells, and they work as in the app.")],
            h.ul[[h.li[link(_(title), page)] for page, title in _OF_THE_APP.items()]],
        )
        return str(h.div(style="max-width: 960px; line-height: 25px")[content])


def _underlined(label: str, page: str) -> h.Node:
    """A link within a line of text, where its colour alone would not set it apart."""
    return h.a(href=f"{page}.ipynb", style="text-decoration: underline")[label]
