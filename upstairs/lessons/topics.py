"""The names of the rules, as docs/rules.md has them, and of the wrong beliefs that newcomers bring."""

from upstairs.engine.refusals import Reason
from upstairs.i18n import N_

RULES = (
    # The tower
    "fields",
    "wings",
    # Setting up
    "guard-posts",
    "hard-game",
    "placing",
    # A round
    "one-roll",
    "draft",
    "guard-points",
    "any-guard",
    "no-points",
    "start-player",
    "all-points",
    "usable-die",
    "guard-must-move",
    "agent-first",
    "trapped",
    # Steps
    "step-cost",
    "walk",
    "stairs",
    "stairs-end",
    "escalator",
    "escalator-one-way",
    "escalator-no-stops",
    "escalator-choice",
    "lift",
    "shafts-join",
    "shaft-blocked",
    "shaft-walkable",
    "occupied",
    "jumping",
    "guards-are-walls",
    "agents-are-walls",
    "no-field-twice",
    "guards-off-roof",
    # Winning
    "roof",
    "last-agent",
    # Variants
    "easy",
    "armed-jump",
    "chips",
    "sight-floor",
    "sight-ends",
    "sight-wings",
    "safe-passing",
    "fewest-hits",
    "guard-fires",
    "fatal-move",
    "draw",
    # House rules
    "backtracking",
    "exact-finish",
    "forced-escalators",
    "short-sight",
)

TITLES = {
    "all-points": N_("All points must be used"),
    "guard-points": N_("A guard’s points"),
    "trapped": N_("Being trapped"),
    "step-cost": N_("A step costs one point"),
    "walk": N_("Walking"),
    "stairs": N_("Stairs"),
    "stairs-end": N_("Stairs end with their card"),
    "escalator": N_("An escalator is one step"),
    "escalator-one-way": N_("Escalators run one way"),
    "escalator-no-stops": N_("No stops on an escalator"),
    "lift": N_("A lift costs a point a floor"),
    "shaft-blocked": N_("Blocked shafts"),
    "occupied": N_("One figure on a field"),
    "jumping": N_("Jumping and landing"),
    "guards-are-walls": N_("Guards are walls"),
    "agents-are-walls": N_("How guards move"),
    "no-field-twice": N_("No field twice"),
    "guards-off-roof": N_("No guards on the roof"),
    "roof": N_("Reaching the roof"),
    "armed-jump": N_("Jumping armed guards"),
    "chips": N_("Shots cost chips"),
    "guard-fires": N_("A guard fires after its move"),
    "exact-finish": N_("Exact finish"),
    "forced-escalators": N_("Forced escalators"),
}
"""For the rules that pages link to."""

BROKEN_BY = {
    Reason.TOO_FAR: "step-cost",
    Reason.POINTS_LEFT: "all-points",
    Reason.ENTERED_TWICE: "no-field-twice",
    Reason.OCCUPIED: "occupied",
    Reason.GUARD_IN_THE_WAY: "guards-are-walls",
    Reason.AGENT_IN_THE_WAY: "agents-are-walls",
    Reason.SHAFT_BLOCKED: "shaft-blocked",
    Reason.STAIRS_END: "stairs-end",
    Reason.ESCALATOR_DIRECTION: "escalator-one-way",
    Reason.ESCALATOR_MIDWAY: "escalator-no-stops",
    Reason.ESCALATOR_FORCED: "forced-escalators",
    Reason.ROOF_ENDS_MOVE: "roof",
    Reason.EXACT_FINISH: "exact-finish",
    Reason.ROOF_IS_FREE: "roof",
    Reason.GUARD_ON_ROOF: "guards-off-roof",
    Reason.NO_CONNECTION: "step-cost",
}
"""The rule behind each reason for refusing a figure's move."""

BELIEFS = (
    "guards-capture",
    "guards-move-themselves",
    "guards-are-owned",
    "own-dice",
    "highest-die",
    "stop-early",
    "guard-first",
    "stuck-costs-a-turn",
    "lift-costs-one",
    "shaft-is-a-wall",
    "escalators-both-ways",
)
