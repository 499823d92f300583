"""The referee's widget, for disputes at a real table."""

from markupsafe import Markup

from upstairs.engine import links
from upstairs.engine.moves import AgentMove, Decision, GuardMove
from upstairs.engine.rules import flags_on
from upstairs.engine.wording import RULE_NAMES, RULE_SUMMARIES
from upstairs.i18n import N_, _, shown_name
from upstairs.ui import words
from upstairs.ui.bridge import Action
from upstairs.ui.markup import Child, button, checkbox, folded, link_form, note, row, select, tag, upload
from upstairs.ui.page import Page
from upstairs.ui.rules.desk import Desk, Tool
from upstairs.ui.stage import Stage

KEY = "referee"

_TOOLS = {
    Tool.ASK: (N_("Ask"), N_("Pick any field to see the route, or why there is none.")),
    Tool.MOVE: (N_("Move"), N_("Pick a figure, then the field to put it on.")),
    Tool.AGENT: (N_("Add agent"), N_("Pick a free field for another agent.")),
    Tool.GUARD: (N_("Add guard"), N_("Pick a free field for another guard.")),
    Tool.REMOVE: (N_("Remove"), N_("Pick the figure to take off the board.")),
}


class Referee(Stage):
    """Put figures on a tower and ask where one can go. With a page, the position survives a reload."""

    def __init__(self, *, page: Page | None = None) -> None:
        super().__init__("up-play")
        self.add_class("up-referee")
        self._desk = Desk()
        self._page = page
        self._kept = self._desk.case
        self._came_by_link = self._in_use = False
        self._towers_set = 0
        self._show()
        if page:
            page.on_open(lambda: self._arrive(page))

    def _arrive(self, page: Page) -> None:
        stored = page.stored.get(KEY)
        if stored is not None and not self._desk.restore(stored):
            page.keep(f"damaged:{KEY}", stored)
            page.keep(KEY, None)
        self._kept = self._desk.case
        if links.is_link(page.fragment):
            self._came_by_link = self._in_use = True
            self._desk.act(Action("link", form={"link": page.fragment}))
        self._towers_set += 1
        self._show()

    def _act(self, action: Action) -> None:
        self._in_use = True
        tower = self._desk.tower
        self._desk.act(action)
        # A list that the user has touched ignores "selected", so any other change of tower needs a new one.
        self._towers_set += action.name != "tower" and tower != self._desk.tower

    def _enter_out_of_turn(self, move: Decision) -> None:
        """Here a typed move is a question, which brings its points or its figure."""
        desk, steps = self._desk, [Action("tool", Tool.ASK)]
        if isinstance(move, AgentMove):
            steps.append(Action("points", str(move.die)))
        elif isinstance(move, GuardMove):
            steps.append(Action("figure", move.origin))
        for step in steps:
            self._act(step)
            if desk.message:
                return
        self._enter(move.target)

    def _show(self) -> None:
        desk = self._desk
        # Asking changes nothing, so a finger that misses simply asks again.
        self._board.confirms_taps = desk.tool is not Tool.ASK
        # A phone scrolls to the focus, and must not do so under someone who came to read the rules.
        focus = (desk.target or desk.case.figure,) if self._in_use else ()
        with self._panel.hold_sync():
            scene, before = desk.scene(), self._board.scene
            moved = self._in_use and before is not None and before.figures != scene.figures
            self._board.show(
                scene, focus=focus, told=words.position(scene, self._board.names) if moved else ""
            )
            self._panel.show(self._turn(), self._rest())
        if self._page and self._page.is_open and desk.case != self._kept:
            self._kept = desk.case
            self._page.keep(KEY, desk.case.dumps())

    def _turn(self) -> Markup:
        desk = self._desk
        tools = (
            button(_(label), "tool", tool, aria_pressed=str(tool is desk.tool).lower())
            for tool, (label, _advice) in _TOOLS.items()
        )
        asking, message = desk.tool is Tool.ASK, desk.note()
        prompt = [desk.case.question.summary(), " "] if asking else None, _(_TOOLS[desk.tool][1])
        other = desk.other_figure
        switch = button(_("Ask about the figure on {field}").format(field=other), "figure", other or "")
        return tag(
            "section.up-turn",
            tag("div.up-referee-tools", tools, role="group", aria_label=_("What picking a field does")),
            self._points() if asking else None,
            tag("p.up-prompt", prompt, aria_live="polite", hidden=asking and message is not None),
            note(message, switch if other else None),
            # Taking the focus is what scrolls the page down to the referee.
            tag("span", tabindex=-1, autofocus=True) if self._came_by_link else None,
        )

    def _points(self) -> Markup:
        question = self._desk.case.question
        buttons = (
            button(str(points), "points", points, aria_pressed=str(points == question.points).lower())
            for points in question.possible_points
        )
        label = _("Points")
        return tag(
            "div.up-referee-points",
            tag("small", label),
            buttons,
            role="group",
            aria_label=label,
            data_key="p",
        )

    def _rest(self) -> Markup:
        desk = self._desk
        towers = [(key, shown_name(layout.name) or _("Your tower")) for key, layout in desk.towers.items()]
        tower = select(towers, desk.tower, data_action="tower", data_key=str(self._towers_set))
        chosen = flags_on(desk.case.rules)
        rules = (
            checkbox(
                [tag("strong", _(name)), tag("small", _(RULE_SUMMARIES[flag]))],
                flag in chosen,
                name=flag,
                data_action="rules",
            )
            for flag, name in RULE_NAMES.items()
        )
        return tag(
            "section.up-rest",
            row(self._figures()),
            tag("label.up-field", _("Tower"), tower),
            tag("p", (tag("span.up-tag", _(RULE_NAMES[flag])) for flag in chosen), hidden=not chosen),
            folded(_("Variants and house rules"), tag("form.up-form", rules), key="rules"),
            folded(
                _("Open a game or tower"),
                row(upload(_("Upload a file"), "upload")),
                link_form("link"),
                key="open",
            ),
            row(
                button(_("Undo"), "undo", disabled=not desk.earlier, data_repeat=True),
                button(_("Reset the figures"), "reset"),
                key="undo",
            ),
        )

    def _figures(self) -> Child:
        case = self._desk.case
        labels = [(field, _("Agent {field}")) for field in case.agents if field]
        labels += [(field, _("Guard {field}")) for field in case.guards]
        return (
            button(
                label.format(field=field),
                "figure",
                field,
                "up-referee-figure",
                aria_pressed=str(field == case.figure).lower(),
            )
            for field, label in labels
        )
