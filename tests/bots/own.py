"""Players as a user would write them, good and bad."""

import os
from threading import Lock

from upstairs import bots


class Climber(bots.Bot):
    def choose(self, game):
        moves = game.legal_moves()
        top = max(move.target.floor for move in moves)
        return self.random.choice([move for move in moves if move.target.floor == top])


class Talker(Climber):
    def choose(self, game):
        print("Thinking")
        os.write(1, b"Still thinking\n")
        return super().choose(game)


class Leaper(Climber):
    def choose(self, game):
        return f"agent {game.dice[0]} f21" if game.round == 2 else super().choose(game)


class Crasher(Climber):
    def choose(self, game):
        return self.random.choice([]) if game.round == 2 else super().choose(game)


class Fussy(bots.Bot):
    def favourites(self, position, moves):
        return []


locked = Climber()
locked.lock = Lock()
