"""The controls that are always in view: the tools, the enlarged card's buttons and the problems."""

from collections.abc import Collection

from markupsafe import Markup

from upstairs.engine.cards import FEATURES
from upstairs.engine.fields import SLOTS
from upstairs.engine.files import MAX_NAME
from upstairs.engine.problems import Problem
from upstairs.engine.rules import Rules
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, shown_name
from upstairs.ui.editor import pictures
from upstairs.ui.editor.bench import Bench, Tool
from upstairs.ui.markup import Attribute, Child, button, checkbox, note, row, tag

OVERLAYS = {"heat": N_("Steps to the roof"), "routes": N_("Shortest routes"), "chokes": N_("Choke points")}
_TOOLS = {
    Tool.STAIRS: (N_("Stairs"), "S", N_("Drag along a staircase on the big card, or pick its two ends.")),
    Tool.ESCALATOR: (
        N_("Escalator"),
        "E",
        N_("Drag from the entry to the exit, or pick the two in that order."),
    ),
    Tool.LIFT: (N_("Lift"), "L", N_("Drag along a lift on the big card, or pick its two ends.")),
    Tool.ERASE: (N_("Erase"), "X", N_("Pick a staircase, an escalator or a lift on the big card.")),
    Tool.REVERSE: (N_("Reverse"), "R", N_("Pick an escalator on the big card to make it run the other way.")),
    Tool.SWAP: (N_("Swap cards"), "W", N_("Drag one card of the tower onto another, or pick the two.")),
    Tool.GUARDS: (N_("Guards"), "G", N_("Pick a field to add a guard, or a guard to move or remove it.")),
}
_PLACES = (
    *(N_("Top left"), N_("Top middle"), N_("Top right")),
    *(N_("Middle left"), N_("Centre"), N_("Middle right")),
    *(N_("Bottom left"), N_("Bottom middle"), N_("Bottom right")),
)


def controls(bench: Bench) -> Markup:
    arranging = bench.tool.arranges
    return Markup().join(
        [
            _title(bench),
            _card_name(bench),
            tag("div.up-tools", (_tool(bench, t) for t in Tool if not t.arranges), data_key="tools"),
            tag("div.up-says", _says(bench), data_key="says", data_arranging=arranging),
            _card_buttons(bench),
            _arranging(bench),
        ]
    )


def _keyed(label: Child, action: str, key: str, value: str = "", **attributes: Attribute) -> Markup:
    """A button that a key presses too. It may be pressed twice in a row."""
    attributes.setdefault("title", _("Key: {key}").format(key=key.split()[0]))
    return button(label, action, value, "", aria_keyshortcuts=key, data_repeat=True, **attributes)


def _name_box(text: str, action: str, label: str) -> Markup:
    # The key changes with the text, so a box that has been typed in is replaced after an undo.
    return tag(
        "input",
        value=shown_name(text),
        data_action=action,
        data_key=text,
        aria_label=label,
        maxlength=MAX_NAME,
    )


def _title(bench: Bench) -> Markup:
    history = bench.history
    return tag(
        "div.up-title",
        _name_box(bench.layout.name, "title", _("Name of the tower")),
        _keyed(_("Undo"), "undo", "Control+Z Meta+Z", disabled=not history.can_undo),
        _keyed(_("Redo"), "redo", "Control+Y Control+Shift+Z Meta+Shift+Z", disabled=not history.can_redo),
        data_key="title",
    )


def _card_name(bench: Bench) -> Markup:
    now = bench.history.now
    where = _("In the tray") if now.spare else _(_PLACES[SLOTS.index(now.slot)])
    if (uses := sum(row.count(bench.name) for row in bench.layout.grid)) > 1:
        where = _("{place}, and {count} times in the tower").format(place=where, count=uses)
    return tag(
        "div.up-card-name",
        _keyed("‹", "step", "P", "-1", aria_label=_("Previous card")),
        tag("label", tag("small", where), _name_box(bench.name, "rename", _("Name of the card"))),
        _keyed("›", "step", "N", "1", aria_label=_("Next card")),
        data_key="card-name",
    )


def _tool(bench: Bench, tool: Tool) -> Markup:
    label, key, _prompt = _TOOLS[tool]
    pressed = "true" if tool is bench.tool else "false"
    return _keyed([_(label), tag("kbd", key, aria_hidden="true")], "tool", key, tool, aria_pressed=pressed)


def _says(bench: Bench) -> Child:
    prompt = _(_TOOLS[bench.tool][2])
    if bench.anchor and bench.tool is Tool.LIFT:
        prompt = _("Pick the other end, or {field} again for a lift of one field.")
    elif bench.anchor and bench.tool in FEATURES:
        prompt = _("Pick the other end, or {field} again to let go.")
    elif bench.anchor and bench.tool is Tool.SWAP:
        prompt = _("Pick the card to swap it with.")
    elif bench.anchor:
        prompt = _("Pick the guard’s new field, or {field} again to remove the guard.")
    shown = None if bench.message else tag("p.up-prompt", prompt.format(field=bench.anchor))
    return note(bench.message), tag("div.up-live", shown, aria_live="polite")


def _card_buttons(bench: Bench) -> Markup:
    now, blank = bench.history.now, not bench.card.entries()
    return tag(
        "div.up-card-buttons",
        _keyed(_("Turn"), "turn", "T", disabled=blank),
        _keyed(_("Mirror"), "mirror", "M", disabled=blank),
        button(_("Duplicate"), "duplicate"),
        button(_("Clear"), "clear", disabled=blank),
        now.spare and button(_("Put in"), "put", now.spare, "up-answer"),
        now.spare and button(_("Delete"), "delete"),
        data_key="card-buttons",
    )


def _arranging(bench: Bench) -> Markup:
    last = button(_("Shuffle"), "shuffle", data_repeat=True)
    if bench.tool is Tool.GUARDS:
        title = _("Take the guards off, and let each game place them")
        last = button(_("Leave to chance"), "no-guards", disabled=not bench.layout.guards, title=title)
    return tag("div.up-arrange", _tool(bench, Tool.SWAP), _tool(bench, Tool.GUARDS), last, data_key="arrange")


def checks(bench: Bench, overlays: Collection[str]) -> Markup:
    """The problems, the overlays' switches, and the way to a game."""
    found, tower = pictures.problems(bench.layout), bench.layout.tower
    steps = sorted(tower.distances(Rules())[start] for start in tower.good_starts(Rules()))
    heading = _("Problems: {count}").format(count=len(found)) if found else _("✓ No problems")
    facts = []
    if steps:
        span = "–".join(map(str, dict.fromkeys((steps[0], steps[-1]))))
        facts.append(_("Steps from the starts to the roof: {span}.").format(span=span))
    if steps and "chokes" in overlays:
        chokes = listed(pictures.choke_points(tower))
        cut = _("One guard cuts every route on {fields}.").format(fields=chokes)
        facts.append(cut if chokes else _("There is no choke point."))
    return tag(
        "section.up-checks",
        row(tag("h3", heading, aria_live="polite"), button(_("Play this tower"), "play", style="up-primary")),
        tag("ul.up-problems", map(_problem, found)) if found else None,
        tag("p", tag("small", " ".join(facts))) if facts else None,
        row(
            (
                checkbox(_(text), key in overlays, data_action=key, value="on")
                for key, text in OVERLAYS.items()
            ),
            key="overlays",
        ),
        data_key="checks",
        data_sound=not found,
    )


def _problem(problem: Problem) -> Markup:
    """Picking it enlarges the first card that it is about."""
    slots = [SLOTS.index(field.slot) for field in problem.fields if field.slot]
    text = str(problem)
    return tag(
        "li", tag("button", text, type="button", data_action="slot", value=min(slots)) if slots else text
    )
