"""The words of a kit, for one set of rules. A rule that a variant changes is printed only as changed.

**This** is bold. [This] is the project's reading of the original rulebook, as on the rules page.
"""

from typing import NamedTuple

from upstairs.engine.layout import Layout
from upstairs.engine.rules import DESCRIPTIONS, Rules, flags_on, idle_flags
from upstairs.engine.wording import RULE_NAMES, listed
from upstairs.i18n import _


class RuleSection(NamedTuple):
    heading: str
    rules: list[str]
    numbered: bool = False


def chosen(rules: Rules) -> str:
    """Which variants and house rules apply."""
    if names := [_(RULE_NAMES[flag]) for flag in flags_on(rules)]:
        return _("Variants and house rules in this kit: **{names}**.").format(names=listed(names))
    return _("This kit has the basic game, with no variants or house rules.")


def small_print() -> str:
    return _(
        "[Italics in brackets] are this project’s reading, where the original rulebook is silent, damaged or "
        "unclear. Cards, figures and wording are the project’s own, and it has no tie to the publisher."
    )


def beside_the_cards(rules: Rules) -> list[str]:
    return [
        _("Sheet 3 has the pieces, and sheet 4 the rules. Only the dice are not in the kit."),
        *_dice(rules),
    ]


def sections(layout: Layout, rules: Rules) -> list[RuleSection]:
    return [
        RuleSection(_("Dice"), _dice(rules)),
        RuleSection(_("Setting up"), _setting_up(layout), numbered=True),
        RuleSection(_("A round"), _round(rules), numbered=True),
        RuleSection(_("Your turn"), _turn(), numbered=True),
        RuleSection(_("Moving"), _steps(rules) + _limits(rules)),
        RuleSection(_("Winning"), _winning(rules)),
        *_gunfire(rules),
        *map(_without_effect, idle_flags(rules)),
    ]


def turn_summary(rules: Rules) -> tuple[list[str], list[str]]:
    """The three parts of a turn, and what is easily forgotten."""
    turn = [
        _("**Take a neutral die** that your agent can use up. If there is none, you are out."),
        _("**Move your agent** exactly that many steps."),
        _("**Move one guard** exactly the coloured sum minus your die. At 0 or less, none moves."),
    ]
    reminders = [
        _("The start player rolls once for the whole round."),
        _("A step is one field sideways, one floor by stairs or by a free lift, or a whole escalator."),
        _("Stop on an empty field."),
        _("You may turn back.") if rules.backtracking else _("Enter no field twice."),
        _("From an escalator’s entry you can only ride.") if rules.forced_escalators else "",
        _("Guards never jump agents. Each guard that sees you costs a chip.")
        if rules.armed
        else _("Agents and guards never jump each other."),
        _("To win, land right below the roof with your last step.")
        if rules.exact_finish
        else _("To win, reach an empty field right below the roof."),
    ]
    return turn, list(filter(None, reminders))


def _named(flag: str, rule: str) -> str:
    return f"**{_(RULE_NAMES[flag])}.** {rule}"


def _dice(rules: Rules) -> list[str]:
    if not rules.easy:
        return [
            _("You need ordinary six-sided dice: two **coloured dice**, and one **neutral die** per player."),
            _("If yours all look alike, roll the two that count as coloured first, and set them apart."),
        ]
    needs = _("You need one eight-sided **coloured die**, and a six-sided **neutral die** for each player.")
    without = _(
        "No eight-sided die? Roll an ordinary one until it shows 1 to 4. Then roll it once more, and on a "
        "4, 5 or 6 add 4 to the first number."
    )
    return [_named("easy", needs), without]


def _setting_up(layout: Layout) -> list[str]:
    guards = (
        _("Put guards on {fields}, as in the plan.").format(fields=listed(layout.guards))
        if layout.guards
        else _("Put one guard on the top floor of each of the cards 1, 2, 3 and 5.")
    )
    return [
        _(
            "Lay the cards out as in the plan on sheet 1, with the middle column three floors higher and the "
            "roof on top. A card has 6 floors of 4 fields."
        ),
        f"{guards} {_('A hard game has up to six guards on the four highest cards.')}",
        _(
            "Draw lots for the start player. Going round the table from there, each puts an agent on an "
            "empty field of floor 1, at the very bottom, but not in a lift."
        ),
    ]


def _round(rules: Rules) -> list[str]:
    return [
        _(
            "The start player rolls for everyone: one neutral die for each player [still in], and the "
            "coloured die. Its number is the **coloured sum**."
        )
        if rules.easy
        else _(
            "The start player rolls for everyone: one neutral die for each player [still in], and both "
            "coloured dice. These two add up to the **coloured sum**."
        ),
        _("Everyone takes a turn, round the table from the start player."),
        _("The next player [still in] becomes start player."),
    ]


def _turn() -> list[str]:
    return [
        _(
            "Take one of the neutral dice that are left. If your agent cannot move, you are **out**. [It "
            "must be able to use the die up. If none that is left will do, remove your agent, take no die "
            "and move no guard.]"
        ),
        _("Move your agent exactly as many steps as your die shows."),
        _(
            "Move any one guard exactly the coloured sum minus your die: with a sum of 7, a 3 leaves it 4 "
            "steps. [You must move one that can make them all. At 0 or less, or if no guard can, none moves.]"
        ),
    ]


def _steps(rules: Rules) -> list[str]:
    riding = (
        _named("forced_escalators", _("[From the entry, the ride is the only step. A move may end there.]"))
        if rules.forced_escalators
        else _("[You need not ride.]")
    )
    escalator = _(
        "**Escalator:** the whole ride from entry to exit, one way only, with no getting on or off."
    )
    return [
        _("Agents and guards move alike, and use up all their steps. A move may mix these four kinds:"),
        _("**Walk:** one field sideways, also across lifts and stairs, [escalators and the cards’ edges]."),
        _("**Stairs:** to the next dot, up or down. Join or leave on any floor. [They end with their card.]"),
        f"{escalator} {riding}",
        _(
            "**Lift:** one floor up or down. Lift fields above one another are one shaft, even across cards. "
            "While any other figure is anywhere in the shaft, you cannot ride, but may walk through or stop."
        ),
    ]


def _limits(rules: Rules) -> list[str]:
    jumping = _("Agents may jump agents, and guards may jump guards. [The jumped field counts as a step.]")
    each_other = (
        _("Agents may jump guards too, [but guards may not jump agents].")
        if rules.armed
        else _("Agents and guards never jump each other.")
    )
    return [
        f"{_('No move ends on another figure.')} {jumping} {each_other}",
        _named("backtracking", _("[A move may turn back, enter fields again, and end where it began.]"))
        if rules.backtracking
        else _("[A move never enters a field twice, nor returns to where it began.]"),
        _("[Guards never enter the roof.]"),
    ]


def _winning(rules: Rules) -> list[str]:
    roof = _("The first agent on the roof wins. Stepping up from right below is free, and needs no stairs.")
    finish = (
        _named(
            "exact_finish",
            _("[Only a move whose last step lands on floor 21 wins. Others pass through it.]"),
        )
        if rules.exact_finish
        else _("[So you win as soon as you enter an empty field of floor 21, even with steps to spare.]")
    )
    return [
        f"{roof} {finish}",
        _("You also win if all the others are out."),
    ]


def _without_effect(flag: str) -> RuleSection:
    needed = _(RULE_NAMES[str(DESCRIPTIONS[flag].needs)])
    sentence = _("This changes nothing, because it applies only together with {rule}.")
    return RuleSection(_(RULE_NAMES[flag]), [sentence.format(rule=f"**{needed}**")])


def _gunfire(rules: Rules) -> list[RuleSection]:
    if not rules.armed:
        return []
    sight = _("A guard sees its floor, and from either end of a staircase or escalator the other end.")
    reach = (
        _named("short_sight", _("[It sees its floor only as far as its own card. Figures give no cover.]"))
        if rules.short_sight
        else _("[The floor is the whole row, but on floors 1 to 3 only its own wing. Figures give no cover.]")
    )
    gunfire = [
        _("Each player has 5 chips, loses one to each guard that sees them, and is out with the last."),
        f"{sight} {reach}",
        _(
            "Passing its floor on stairs gets you seen; by lift or escalator you pass safely. [You can be "
            "seen on each field that you enter, unless you both enter and leave it by lift. Each guard fires "
            "once a move at most. Take a route with the fewest hits.]"
        ),
        _("[A guard that has moved fires once at every agent that it sees from its last field, yours too.]"),
        _(
            "[A move may cost your last chip: you are then out before you reach the roof, and move no guard. "
            "If one guard puts out all who are left, it is a draw.]"
        ),
    ]
    return [RuleSection(_(RULE_NAMES["armed"]), gunfire)]
