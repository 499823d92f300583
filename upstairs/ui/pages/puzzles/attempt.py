"""An attempt at a puzzle, and the sentences that explain why a turn was right or what it overlooked."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from upstairs.engine.events import Event, Played
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.legal import useless_dice
from upstairs.engine.moves import AgentMove, GuardMove, Move
from upstairs.engine.position import Outcome, Phase, Position
from upstairs.engine.rules import DIE_FACES
from upstairs.engine.tower import Fields
from upstairs.engine.wording import listed
from upstairs.i18n import _, ngettext
from upstairs.lessons import script, solver
from upstairs.lessons.goals import LEARNER
from upstairs.lessons.puzzles import RIVAL, Puzzle, agent_of
from upstairs.ui.tasks.attempt import MovesAttempt


class Explanation(NamedTuple):
    sentence: str
    figures: Fields = ()
    """The figures that the sentence names. They are marked on the board."""
    route: Fields = ()
    """A route that the sentence names and that nobody has walked. It is drawn on the board."""


class PuzzleAttempt(MovesAttempt):
    """A puzzle has no written praise or blame, so its messages are worked out from the position."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.explanation = Explanation("")
        super().__init__(puzzle.task)

    @property
    def _tells_story_when_solved(self) -> bool:
        return False

    def _solve(self, *_sentences: str) -> None:
        self.explanation = why_right(self.puzzle, self.line, self.state.position)
        super()._solve(self.explanation.sentence)

    def _why_failed(self, missed_goal: str) -> tuple[str, ...]:
        """Say what went wrong and which of the two moves was at fault, without giving the hint away."""
        self.explanation = Explanation("")
        if self.puzzle.theme == "escape" and self.state.position.phase is Phase.ROLL:
            self.explanation = _why_not_free(self.state.position)
        elif self.puzzle.theme == "win" and missed_goal and self.state.position.winner is None:
            self.explanation = _why_not_won(self.puzzle, self.state.position, self.events)
        elif self.puzzle.theme == "win":
            missed_goal = ""  # The account of what happened already explains the failure.
        return self.explanation.sentence or missed_goal, self._fault()

    def _fault(self) -> str:
        first, *guard = self.line
        if not guard:
            return ""
        moved = script.advance(self.task, script.start(self.task)[-1].state, first)[-1].state
        if solver.solve_from(self.task, moved):
            return _("Your agent’s move was right, but another guard move was needed.")
        return _("After that move of your agent, no guard could have helped.")


def why_right(puzzle: Puzzle, line: Sequence[Move], end: Position) -> Explanation:
    """Explain a solution. `line` holds the learner's moves, and `end` is the position that solved it."""
    first, last = line[0], line[-1]
    assert isinstance(first, AgentMove)
    rival = Field(puzzle.agents[RIVAL])
    if end.outcome is Outcome.ROOF:
        sentence = _("The {die} takes you to the roof by {fields}.")
        return Explanation(sentence.format(die=first.die, fields=listed(first.route[1:])))
    if end.outcome is Outcome.SHOT:
        if isinstance(last, GuardMove) and rival in end.tower.sight(last.target, end.rules):
            sentence = _("From {guard} the guard sees Orange on {field}, and takes the last chip.")
            return Explanation(sentence.format(guard=last.target, field=rival), (last.target,))
        sentence = _("Orange must move from {field}, and cannot get through the turn without being shot.")
        return Explanation(sentence.format(field=rival))
    if puzzle.theme == "escape":
        return _why_free(end)
    left = list(puzzle.dice)
    left.remove(first.die)
    before_the_reply = end._replace(agents=(first.target, *map(Field, puzzle.agents[RIVAL:])))
    return _why_held(puzzle.theme, before_the_reply, sorted(set(left)))


def _why_not_free(position: Position) -> Explanation:
    """Name a roll that would trap the learner, and the figures that stand in the way."""
    agent, face = agent_of(position, LEARNER), useless_dice(position, LEARNER)[0]
    figures = _needed_figures(position, agent, lambda fewer: face in useless_dice(fewer, LEARNER))
    sentence = _("If all the neutral dice show {die}, your agent on {field} cannot move and is out.")
    return Explanation(sentence.format(die=face, field=agent), figures)


def _why_not_won(puzzle: Puzzle, end: Position, events: Sequence[Event]) -> Explanation:
    """Say how close the learner came to each way of winning, after a round that nobody has won."""
    agent, rival, sentences = agent_of(end, LEARNER), agent_of(end, RIVAL), []
    distances = end.tower.distances(end.rules)
    if distances.get(Field(puzzle.agents[LEARNER]), inf) <= max(puzzle.dice):
        sentences.append(_short_of_roof(agent, distances.get(agent)))
    played = (event.move for event in events if isinstance(event, Played) and event.player == RIVAL)
    reply = next((move for move in played if isinstance(move, AgentMove)), None)
    if reply:
        sentence = _("Orange was not trapped: the {die} had a way, by {fields}.")
        sentences.append(sentence.format(die=reply.die, fields=listed(reply.route[1:])))
    if end.rules.armed:
        sentence = ngettext(
            "Orange on {field} still has {count} chip, so it takes another shot.",
            "Orange on {field} still has {count} chips, so it takes more shots.",
            end.chips[RIVAL],
        )
        sentences.append(sentence.format(field=rival, count=end.chips[RIVAL]))
    return Explanation(" ".join(sentences), route=reply.route if reply else ())


def _short_of_roof(agent: Field, steps: int | None) -> str:
    if not steps:
        return _("Your agent stopped on {field}, short of the roof.").format(field=agent)
    return ngettext(
        "Your agent stopped on {field}, {count} step short of floor 21.",
        "Your agent stopped on {field}, {count} steps short of floor 21.",
        steps,
    ).format(field=agent, count=steps)


def _why_free(position: Position) -> Explanation:
    agent, die = agent_of(position, LEARNER), max(DIE_FACES)
    route = next(iter(position.routes(agent, die).values()))
    sentence = _("No reply can shut you in on {field}: here even a {die} has a way, by {fields}.")
    return Explanation(
        sentence.format(field=agent, die=die, fields=listed(route.fields[1:])), route=route.fields
    )


def _why_held(theme: str, position: Position, dice: list[int]) -> Explanation:
    rival = agent_of(position, RIVAL)

    def highest(among: Position) -> int:
        return max((field.floor for die in dice for field in among.routes(rival, die)), default=0)

    limit = highest(position) and (TOP_FLOOR - 1 if theme == "block" else rival.floor)
    figures = _needed_figures(position, rival, lambda fewer: highest(fewer) <= limit)
    if not limit:
        sentence = ngettext(
            "Shut in by the figure on {figures}, Orange cannot move from {field} with the {dice}.",
            "Shut in by the figures on {figures}, Orange cannot move from {field} with the {dice}.",
            len(figures),
        )
    elif theme == "block":
        sentence = ngettext(
            "With the {dice} left, the figure on {figures} cuts off Orange’s way from {field} to the roof.",
            "With the {dice} left, the figures on {figures} cut off Orange’s way from {field} to the roof.",
            len(figures),
        )
    else:
        sentence = ngettext(
            "With the {dice} left, the figure on {figures} keeps Orange from climbing from {field}.",
            "With the {dice} left, the figures on {figures} keep Orange from climbing from {field}.",
            len(figures),
        )
    return Explanation(sentence.format(figures=listed(figures), field=rival, dice=listed(dice)), figures)


def _needed_figures(position: Position, agent: Field, holds: Callable[[Position], bool]) -> Fields:
    """Take away each other figure without which `holds` stays true, and return those that remain."""
    for figure in position.figures:
        fewer = position._replace(
            agents=tuple(None if field == figure else field for field in position.agents),
            guards=tuple(field for field in position.guards if field != figure),
        )
        if figure != agent and holds(fewer):
            position = fewer
    return tuple(figure for figure in position.figures if figure != agent)
