"""Upstairs as a PettingZoo environment, for reinforcement learning. docs/api.md describes its spaces."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from upstairs.analysis.simulation.trial import DEFAULT_ROUNDS, ROUNDS, check_count
from upstairs.bots import encoding
from upstairs.engine import turns
from upstairs.engine.chance import SEEDS, Chance
from upstairs.engine.files import PathLike, quoted
from upstairs.engine.game import Game
from upstairs.engine.integers import plain_int
from upstairs.engine.layout import Layout
from upstairs.engine.moves import Decision
from upstairs.engine.position import Outcome, Phase
from upstairs.engine.refusals import Refusal
from upstairs.engine.rules import Rules
from upstairs.engine.turns import IllegalMove
from upstairs.i18n import _

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('The environment needs the extra "rl": pip install ".[rl]"') from error

__all__ = ["env"]

Observation = dict[str, NDArray[np.int8]]
_RENDER_MODES = ("ansi", "human", "rgb_array")


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """Each step is a decision. The dice roll by themselves, and the seat of "player_0" starts."""

    metadata = {  # noqa: RUF012
        "name": "upstairs_v0",
        "render_modes": list(_RENDER_MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        layout: Layout | PathLike = "headquarters",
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
        layout = layout if isinstance(layout, Layout) else Layout.load(layout)
        self.game = Game(layout, players, rules, guards=guards)
        """The game in hand, to look at or to save. Moves go through `step`."""
        self.render_mode, self._guards, self._max_rounds = render_mode, guards, max_rounds
        self._seeds = Chance(None, "episodes")
        self._planes = encoding.Planes(layout.tower, self.game.rules)
        self.possible_agents = [f"player_{seat}" for seat in range(len(self.game.seats))]
        self.action_spaces = {agent: spaces.Discrete(encoding.ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, encoding.highest_values(), dtype=np.int8),
                action_mask=spaces.Box(0, 1, (encoding.ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the dice of `Game(seed=seed)`, and decides those of the games after it as well."""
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
        seat, mask = self.possible_agents.index(agent), bytearray(encoding.ACTIONS)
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
        return known or encoding.move_of(self.game.position, number)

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
        """Roll if that is due, and select who steps next: first any agent whose game has ended."""
        game = self.game
        while game.phase is Phase.ROLL and game.round < self._max_rounds:
            game.roll()
        self._moves = encoding.actions(game.position, game.legal_moves())
        self.agent_selection = self.possible_agents[game.player or 0]
        if not self._moves or (game.round and None in game.agents):
            self._end_for_some()

    def _end_for_some(self) -> None:
        """An agent's one reward comes with its end, so none is ever left to be cleared."""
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
