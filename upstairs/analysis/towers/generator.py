"""Fresh decks from a seed."""

from upstairs.analysis.towers.card_plans import drawings, laid_out
from upstairs.engine.cards import Card
from upstairs.engine.chance import Chance
from upstairs.engine.fields import CARD_HEIGHT, FIELDS, SLOTS
from upstairs.engine.files import MAX_NAME
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Tower
from upstairs.i18n import N_, _

_ROOMS = (
    *(N_("Aquarium"), N_("Aviary"), N_("Barracks"), N_("Boardroom"), N_("Boiler room"), N_("Canteen")),
    *(N_("Cinema"), N_("Cloakroom"), N_("Foyer"), N_("Gallery"), N_("Greenhouse"), N_("Gymnasium")),
    *(N_("Infirmary"), N_("Library"), N_("Lounge"), N_("Observatory"), N_("Pantry"), N_("Post room")),
    *(N_("Radio room"), N_("Reactor"), N_("Shark tank"), N_("Strongroom"), N_("Studio"), N_("Workshop")),
)
_SHAPES_BY_RISE = {
    1: ("stairs", "stairs", "stairs", "lift"),
    2: ("stairs", "stairs", "stairs", "escalator", "escalator", "lift", "lift", "zigzag", "ladder"),
    3: ("stairs", "stairs", "escalator", "lift", "zigzag"),
    4: ("zigzag", "lift"),
}
_RISES = (1, 1, 2, 2, 2, 3, 3, 4)
_MAX_FEATURES = 4
_DEALS = 40
_MAX_HEAD_START = 4
"""How many steps nearer to the roof one start field may be than another."""


def surprise(seed: int) -> Layout:
    """Nine new cards and four guards. The same seed gives the same layout.

    It has every kind of feature and fair starts, and every field has a way to the roof under all rules.
    """
    chance = Chance(seed, "surprise")
    while True:
        choices = [_drawings_of_a_new_plan(chance) for _slot in SLOTS]
        for _deal in range(_DEALS):
            cards = tuple(chance.choice(drawn) for drawn in chance.shuffled(choices))
            if _is_good(Tower(cards)):
                names = map(_, chance.shuffled(_ROOMS))
                title = _("Surprise {seed}").format(seed=seed)[:MAX_NAME]
                return laid_out(title, list(zip(names, cards, strict=False)), chance)


def _drawings_of_a_new_plan(chance: Chance) -> list[Card]:
    while True:
        parts = _parts(chance)
        cards = drawings(", ".join(parts)) if len(parts) <= _MAX_FEATURES else []
        if cards and not cards[0].floors_without_a_way():
            return cards


def _parts(chance: Chance) -> list[str]:
    """Features that climb a card from bottom to top, and now and then one more beside them."""
    parts, floor = [], 1
    while floor < CARD_HEIGHT:
        rise = min(chance.choice(_RISES), CARD_HEIGHT - floor)
        shape = chance.choice(_SHAPES_BY_RISE[rise])
        parts.append(f"{shape} {floor}-{floor + rise}")
        # The floors that an escalator passes over need a way of their own.
        floor += 1 if shape == "escalator" else rise
    if chance.below(4) == 0:
        low = 1 + chance.below(CARD_HEIGHT - 2)
        parts.append(chance.choice([f"escalator {low + 2}-{low}", f"escalator {low}-{low + 2}"]))
    return parts


def _is_good(tower: Tower) -> bool:
    if not (tower.stairs and tower.escalators and tower.shafts) or len(set(tower.cards)) < len(SLOTS):
        return False
    if len(tower.distances(Rules(forced_escalators=True))) < len(FIELDS):
        return False
    lengths = [tower.distances(Rules())[start] for start in tower.starts]
    return max(lengths) - min(lengths) <= _MAX_HEAD_START
