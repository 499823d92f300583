"""A trial's conditions in words, what has changed between towers, and labels that tell trials apart."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase

from upstairs import bots, resources
from upstairs.analysis.simulation.trial import Trial
from upstairs.engine.files import quoted
from upstairs.engine.layout import Layout
from upstairs.engine.wording import listed, rules_in_words
from upstairs.i18n import _, isolated, number, shown_name

_NAMED_CARDS = 3


def letter(index: int) -> str:
    return ascii_uppercase[index] if index < len(ascii_uppercase) else str(index + 1)


def labels(
    trials: Sequence[Trial], names: Sequence[str] = (), versions: Sequence[int | None] = ()
) -> list[str]:
    """A label for each trial: its tower's name or the given one, and how it differs from the other trials.

    Each tower is described by how it differs from the first. If `versions` marks some as earlier versions,
    those are described by what has changed since.
    """
    differing = [words for words in _CONDITIONS if len({words(trial) for trial in trials}) > 1]
    layouts, found = [trial.layout for trial in trials], []
    current = layouts[versions.index(0)] if any(versions) else None
    for index, trial in enumerate(trials):
        if current and versions[index] == 0:
            details = [_("current version")]
        elif current and (version := versions[index]):
            details = [_earlier(trial.layout, current, version)]
        else:
            details = _differences(trial.layout, layouts[0])
        details += [words(trial) for words in differing]
        found.append(_label(names[index] if names else "", trial.layout, details))
    numbered = _("{label}, version {number}")
    return [
        numbered.format(label=label, number=found[: index + 1].count(label))
        if found.count(label) > 1
        else label
        for index, label in enumerate(found)
    ]


def earlier_label(layout: Layout, current: Layout, version: int) -> str:
    return _label("", layout, [_earlier(layout, current, version)])


def shared_conditions(trials: Sequence[Trial]) -> list[str]:
    return [words(trials[0]) for words in _CONDITIONS if len({words(trial) for trial in trials}) == 1]


def card_name(name: str) -> str:
    return quoted(shown_name(name))


def same_cards(old: Layout, new: Layout) -> dict[str, str]:
    """Map old names to new names, for the cards that are unchanged in the new tower, wherever they lie."""
    before, after = (
        {name: (one.cards[name], uses) for name, uses in Counter(one.tower.names).items()}
        for one in (old, new)
    )
    found = {name: name for name in before if after.get(name) == before[name]}
    for name in before:
        free = (other for other in after if after[other] == before[name] and other not in found.values())
        if name not in found and (other := next(free, None)):
            found[name] = other
    return found


def with_card_names(layout: Layout, names: Mapping[str, str]) -> Layout:
    """The layout with these cards renamed, or as it is if two cards would then share a name."""
    cards = {names.get(name, name): card for name, card in layout.cards.items()}
    if len(cards) < len(layout.cards):
        return layout
    grid = tuple(tuple(names.get(name, name) for name in row) for row in layout.grid)
    return replace(layout, grid=grid, cards=cards)


def _label(given_name: str, layout: Layout, details: Sequence[str]) -> str:
    name = isolated(given_name or shown_name(layout.name)) or _("A tower with no name")
    return f"{name} – {'; '.join(details)}" if details else name


def _earlier(layout: Layout, current: Layout, version: int) -> str:
    if edits := list(_edits(layout, current)):
        text = _("earlier version {number} (changes since then: {changes})")
        return text.format(number=version, changes="; ".join(edits))
    return _("tested earlier")


def _differences(layout: Layout, first: Layout) -> list[str]:
    """How a tower differs from the first. A bundled tower is the original, so it is not called edited."""
    edits = list(_edits(first, layout))
    return [_("as bundled")] if edits and layout in map(Layout.load, resources.bundled_layouts()) else edits


def _edits(old: Layout, new: Layout) -> Iterator[str]:
    """The edits that lead from the old tower to the new one, or nothing if the two are unrelated."""
    old = with_card_names(old, same_cards(old, new))
    before, after = old.tower.names, new.tower.names
    if sorted(before) != sorted(after):
        added = [name for name in dict.fromkeys(after) if name not in before]
        if old.name != new.name and len(added) > _NAMED_CARDS:
            return
        few = 0 < len(added) <= _NAMED_CARDS
        yield _("with {cards}").format(cards=listed(map(card_name, added))) if few else _("other cards")
    elif moved := [name for name, was in zip(after, before, strict=True) if name != was]:
        swapped = _("{cards} swapped").format(cards=listed(map(card_name, moved)))
        yield swapped if len(moved) == 2 else _("another order")
    if redrawn := [n for n in dict.fromkeys(after) if n in before and old.cards[n] != new.cards[n]]:
        named = _("{cards} redrawn").format(cards=listed(map(card_name, redrawn)))
        yield named if len(redrawn) <= _NAMED_CARDS else _("{count} cards redrawn").format(count=len(redrawn))
    if old.guards != new.guards:
        yield _("guards moved")


def _rules(trial: Trial) -> str:
    return rules_in_words(trial.rules)


def _players(trial: Trial) -> str:
    return _("{count} players").format(count=trial.players)


def _bots(trial: Trial) -> str:
    names = trial.bots if len(set(trial.bots)) > 1 else trial.bots[:1]
    return _("played by {bots}").format(bots=listed(map(bots.label, names)))


def _guards(trial: Trial) -> str:
    return _("{count} guards").format(count=trial.guard_count)


def _limit(trial: Trial) -> str:
    return _("round limit {count}").format(count=number(trial.max_rounds))


def _starts(trial: Trial) -> str:
    return _("start fields by lot") if trial.starts_by_lot else _("start fields chosen")


_CONDITIONS: tuple[Callable[[Trial], str], ...] = (_rules, _players, _bots, _guards, _limit, _starts)
