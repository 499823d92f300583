"""Upstairs as a PettingZoo environment, for reinforcement learning.

A position becomes an array of planes, and a move becomes a number. docs/api.md describes both.
"""

import io
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from upstairs.analysis.simulation.trial import DEFAULT_ROUNDS, ROUNDS, check_count
from upstairs.engine import turns
from upstairs.engine.arguments import plain_int
from upstairs.engine.chance import SEEDS, Chance
from upstairs.engine.fields import COLUMNS, FIELDS, TOP_FLOOR, field_at
from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.layout import LayoutLike
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Place
from upstairs.engine.position import MAX_POINTS, Outcome, Phase, Position
from upstairs.engine.refusals import Refusal
from upstairs.engine.rules import CHIPS, DIE_FACES, GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.engine.tower import Tower
from upstairs.engine.turns import IllegalMove
from upstairs.i18n import _

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('The environment needs the extra "rl": pip install ".[rl]"') from error

__all__ = ["env"]

_SEATS, _GUARDS, _FACES = max(PLAYER_COUNTS), max(GUARD_COUNTS), len(DIE_FACES)
Observation = dict[str, NDArray[np.int8]]
_RENDER_MODES = ("ansi", "human", "rgb_array")
_CELLS = TOP_FLOOR * len(COLUMNS)
_CELL = {field: (field.floor - 1) * len(COLUMNS) + field.column for field in FIELDS}

_GRIDS = max(_FACES, _GUARDS)
_ACTIONS = _GRIDS * _CELLS
"""An action names a target in one of several grids of the tower.

An agent's move has a grid for each face of the die, and a guard's move has one for each guard. Placing an
agent uses the first grid.
"""

_PHASES = (Phase.PLACE, Phase.AGENT, Phase.GUARD)
_FARTHEST = 127
_STEPS = _SEATS + _GUARDS
_HIGHEST = (
    *[1] * _STEPS,  # where each agent and each guard is
    _FARTHEST,  # steps to the roof
    *[1] * len(_PHASES),
    *[_SEATS] * _FACES,  # how many dice are left of each value
    *(2 * _FACES, MAX_POINTS),  # the coloured sum, and the guard's points
    *[CHIPS] * _SEATS,
    *[_SEATS - 1] * 2,  # whose turn it is, and who started the round
)
_DEPTH = len(_HIGHEST)
_SHAPE = (TOP_FLOOR, len(COLUMNS), _DEPTH)


def _actions(position: Position, moves: Sequence[Decision]) -> dict[int, Decision]:
    """The legal moves by their action numbers."""
    if position.phase is Phase.GUARD:
        first = {guard: grid * _CELLS for grid, guard in enumerate(position.guards)}
        return {first[m.origin] + _CELL[m.target]: m for m in cast("Sequence[GuardMove]", moves)}
    if position.phase is Phase.AGENT:
        return {(m.die - 1) * _CELLS + _CELL[m.target]: m for m in cast("Sequence[AgentMove]", moves)}
    return {_CELL[move.target]: move for move in moves}


def _move_of(position: Position, action: object) -> Decision:
    """The move that a number stands for, legal or not."""
    if type(action) is int and 0 <= action < _ACTIONS:
        grid, cell = divmod(action, _CELLS)
        target = field_at(cell % len(COLUMNS), cell // len(COLUMNS) + 1)
        if target and position.phase is Phase.AGENT:
            return AgentMove(grid + 1, target)
        if target and position.phase is Phase.GUARD and grid < len(position.guards):
            return GuardMove(position.guards[grid], target)
        if target and position.phase is Phase.PLACE and grid == 0:
            return Place(target)
    raise ValueError(_("The action {action} stands for no move now.").format(action=quoted(action)))


def _highest_values() -> NDArray[np.int8]:
    return np.full(_SHAPE, _HIGHEST, np.int8)


class _Planes:
    """Turns the positions on one tower into arrays, indexed by floor, column and plane."""

    def __init__(self, tower: Tower, rules: Rules) -> None:
        self._steps = bytearray([_FARTHEST] * _CELLS)
        for field, steps in tower.distances(rules).items():
            self._steps[_CELL[field]] = min(steps, _FARTHEST)

    def of(self, position: Position, seat: int) -> NDArray[np.int8]:
        """The position as one player sees it, with the seats counted from that player's own."""
        count, chips = len(position.agents), position.chips[seat:] + position.chips[:seat]
        everywhere = (
            *[position.phase is phase for phase in _PHASES],
            *map(position.dice.count, DIE_FACES),
            *(position.coloured_sum, position.guard_points),
            *chips,
            *[0] * (_SEATS - count),
            0 if position.player is None else (position.player - seat) % count,
            (position.starter - seat) % count,
        )
        # Setting bytes is several times as fast as setting an array's items.
        data = (bytearray(_STEPS + 1) + bytes(everywhere)) * _CELLS
        data[_STEPS::_DEPTH] = self._steps
        for other, agent in enumerate(position.agents):
            if agent:
                data[_CELL[agent] * _DEPTH + (other - seat) % count] = 1
        for plane, guard in enumerate(position.guards, _SEATS):
            data[_CELL[guard] * _DEPTH + plane] = 1
        return np.ndarray(_SHAPE, np.int8, data)


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """Each step is one decision. The dice are rolled automatically, and "player_0" starts."""

    metadata = {  # noqa: RUF012
        "name": "upstairs_v0",
        "render_modes": list(_RENDER_MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        layout: LayoutLike = "headquarters",
        players: int = 2,
        rules: Rules | None = None,
        *,
        guards: int | None = None,
        max_rounds: int = DEFAULT_ROUNDS,
        render_mode: str | None = None,
    ) -> None:
        check_count("max_rounds", max_rounds := plain_int(max_rounds), ROUNDS)
        if render_mode is not None:
            _check_mode(render_mode)
        self.game = Game(layout, players, rules, guards=guards)
        """The current game, to look at or to save. Make moves through `step`, not on the game."""
        self.render_mode, self._guards, self._max_rounds = render_mode, guards, max_rounds
        self._seeds = Chance(None, "episodes")
        self._planes = _Planes(self.game.layout.tower, self.game.rules)
        self.possible_agents = [f"player_{seat}" for seat in range(len(self.game.seats))]
        self.action_spaces = {agent: spaces.Discrete(_ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _highest_values(), dtype=np.int8),
                action_mask=spaces.Box(0, 1, (_ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a new game. A seed gives it the dice of `Game(seed=seed)`, and also fixes later games."""
        game, players = self.game, len(self.possible_agents)
        dice = self._seeds.below(SEEDS) if seed is None else seed
        self.game = Game(game.layout, players, game.rules, dice, self._guards)
        if seed is not None:
            self._seeds = Chance(seed, "episodes")
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._go_on()

    def observe(self, agent: str) -> Observation:
        seat, mask = self.possible_agents.index(agent), bytearray(_ACTIONS)
        if seat == self.game.player:
            for action in self._moves:
                mask[action] = 1
        return {
            "observation": self._planes.of(self.game.position, seat),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def step(self, action: int | None) -> None:
        """An action outside the mask raises ValueError, which names the rule, and changes nothing."""
        if not self.agents:
            raise ValueError(_("The game is over."))
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.game.play(self.move(action))
        self._go_on()
        if self.render_mode == "human":
            self.render()

    def move(self, action: Any) -> Decision:
        """The move that an action stands for now."""
        number = plain_int(action)
        known = self._moves.get(number) if type(number) is int else None
        return known or _move_of(self.game.position, number)

    def action(self, move: Decision | str) -> int:
        """The action for a legal move, such as a bot's choice."""
        checked = turns.check(self.game.position, move)
        if isinstance(checked, Refusal):
            raise IllegalMove(checked)
        return list(self._moves)[self.game.legal_moves().index(checked)]

    def render(self) -> NDArray[np.uint8] | str | None:
        """The text of `print(game)`, which "human" prints, or the board's picture."""
        _check_mode(self.render_mode)
        if self.render_mode == "rgb_array":
            from PIL import Image

            from upstairs.art.export import png

            return np.array(Image.open(io.BytesIO(png(self.game))))
        if self.render_mode == "ansi":
            return str(self.game)
        print(self.game)
        return None

    def close(self) -> None:
        """Nothing is held open, but PettingZoo wants this method beside `render`."""

    def _go_on(self) -> None:
        """Roll the dice if they are due, and select the next agent. Agents whose game has ended go first."""
        game = self.game
        while game.phase is Phase.ROLL and game.round < self._max_rounds:
            game.roll()
        self._moves = _actions(game.position, game.legal_moves())
        self.agent_selection = self.possible_agents[game.player or 0]
        if not self._moves or (game.round and None in game.agents):
            self._end_for_some()

    def _end_for_some(self) -> None:
        """Mark the agents whose game has ended. Each gets its only reward now, so none needs clearing."""
        game = self.game
        for agent in self.agents:
            seat = self.possible_agents.index(agent)
            if game.outcome or game.agents[seat] is None:
                self.terminations[agent] = True
                self.rewards[agent] = (
                    0.0 if game.outcome is Outcome.DRAW else 1.0 if seat == game.winner else -1.0
                )
            elif game.phase is Phase.ROLL:
                self.truncations[agent] = True
        self._accumulate_rewards()
        self._deads_step_first()


def _check_mode(mode: str | None) -> None:
    if mode not in _RENDER_MODES:
        message = _("render_mode must be one of {modes}, not {mode}.")
        raise ValueError(message.format(modes=", ".join(_RENDER_MODES), mode=quoted(mode)))


env = Environment
