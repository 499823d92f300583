"""Lesson 8: setting up a game, and playing whole rounds."""

from upstairs.i18n import N_
from upstairs.lessons.ask import Ask
from upstairs.lessons.course.towers import EMBASSY
from upstairs.lessons.goals import Reach, Survive, Win
from upstairs.lessons.tasks import Lesson, Task, Turn

TASKS = (
    Ask(
        id="round-guard-posts",
        layout=EMBASSY,
        agents=[None, None],
        guards=["c18", "f21", "k18", "g13"],
        view="a13-l13-h21",
        prompt=N_("A friend has set up the guards for a normal game. Which one is in the wrong place?"),
        choices={
            N_("The guard on c18"): N_("Floor 18 is the top floor of the left card, so that guard is right."),
            N_("The guard on f21"): N_(
                "Floor 21 is the top floor of the highest card, so that guard is right."
            ),
            N_("The guard on g13"): "",
            N_("The guard on k18"): N_(
                "Floor 18 is the top floor of the right card, so that guard is right."
            ),
        },
        answer=N_("The guard on g13"),
        idea=N_(
            "Each guard starts on the top floor of its own card. The thick lines are the edges of the cards."
        ),
        praise=N_("The centre card reaches up to floor 15, and that is where its guard belongs."),
        teaches=["guard-posts"],
    ),
    Ask(
        id="round-hard-game",
        layout=EMBASSY,
        agents=["b1", "l1"],
        guards=[*EMBASSY.guards, "b11", "g11"],
        view="a10-l10-h21",
        prompt=N_(
            "A hard game has up to six guards, all on the four highest cards. Is this one set up correctly?"
        ),
        choices={
            N_("Yes, it is"): N_("Look at the two guards on floor 11. They stand on different cards."),
            N_("No, b11 is wrong"): "",
            N_("No, g11 is wrong"): N_(
                "The centre card is one of the four highest, and it reaches down to floor 10."
            ),
        },
        answer=N_("No, b11 is wrong"),
        idea=N_("The four highest cards are the top left, top middle, top right and centre card."),
        praise=N_(
            "The extra guards may stand on any floor of the four highest cards, but b11 is on a lower card."
        ),
        teaches=["hard-game"],
    ),
    Task(
        id="round-placing",
        layout=EMBASSY,
        agents=[None, None],
        guards=EMBASSY.guards,
        view="a1-l6",
        turns=[Turn(4)],
        goals=[Reach("d3")],
        par=2,
        prompt=N_(
            "Your first die will be a 4. Pick a start field four steps from the flag, then move to the flag."
        ),
        idea=N_("Count four steps back from the flag, down to floor 1. You may not start in the lift."),
        praise=N_(
            "Any free field of floor 1 will do, except a lift field. "
            "In a real game you choose before the dice are rolled."
        ),
        teaches=["placing"],
    ),
    Ask(
        id="round-how-many-dice",
        layout=EMBASSY,
        agents=["b1", "l1", "d1"],
        view="a1-l5",
        after=["roll 3 4 / 1 2 5"],
        prompt=N_(
            "There are three players, and you start. "
            "How many neutral dice do you roll along with the two coloured ones?"
        ),
        choices={
            N_("One"): N_("You roll for the whole table, not just for yourself."),
            N_("Two"): N_("Then the third player would have no die to take."),
            N_("Three"): "",
        },
        answer=N_("Three"),
        idea=N_("Every player takes one neutral die from your roll."),
        praise=N_(
            "There is one neutral die for each player still in the game, so whoever goes last has no choice."
        ),
        teaches=["one-roll"],
        corrects=["own-dice"],
    ),
    Task(
        id="round-guided",
        layout=EMBASSY,
        agents=[None, None],
        guards=EMBASSY.guards,
        turns=["roll 1 4 / 3 4"],
        goals=[Reach("d3"), Survive()],
        par=3,
        prompt=N_(
            "Play a whole round: start on c1, roll, move to the flag, then move any guard. "
            "Orange plays after you."
        ),
        idea=N_("From c1 the flag is three steps away. The 3 leaves 2 points for whichever guard you like."),
        praise=N_(
            "That was a whole round: after one roll, each player took a die and moved their agent and a "
            "guard. Orange would roll next."
        ),
        teaches=["placing", "one-roll", "draft", "guard-points"],
        corrects=["guards-move-themselves"],
    ),
    Ask(
        id="round-start-player",
        layout=EMBASSY,
        agents=["b1", "l1", "d1"],
        view="a1-l5",
        before=["roll 1 1 / 2 3 4", "agent 3 c3", "agent 2 j3"],
        after=["agent 4 d3"],
        prompt=N_(
            "You began this round, Orange came second, and Green is about to finish it. Who rolls next?"
        ),
        choices={
            N_("I do"): N_("The start player changes after every round."),
            N_("Orange does"): "",
            N_("Green does"): N_(
                "You started this round, so the dice pass to the player after you. That is not Green."
            ),
        },
        answer=N_("Orange does"),
        idea=N_("The dice move on by one seat each round."),
        praise=N_(
            "Orange rolls and chooses first, then Green, and you come last. "
            "Everyone gets a turn at choosing first."
        ),
        teaches=["start-player"],
    ),
    Task(
        id="round-two-rounds",
        layout=EMBASSY,
        agents=["f17", "c15"],
        guards=["b16"],
        view="a13-k13-h21",
        turns=["roll 2 2 / 2 3", "roll 1 2 / 2 5"],
        goals=[Win()],
        par=3,
        show_targets=False,
        prompt=N_(
            "Roll, and reach the roof within two rounds. "
            "In the second, Orange chooses first, so expect a low die."
        ),
        idea=N_("Climb as high as you can in the first round, so that a 2 is enough in the second."),
        praise=N_(
            "You planned for the die that Orange would leave you. "
            "Now you know everything you need for a real game."
        ),
        teaches=["start-player"],
    ),
)
LESSON = Lesson(
    "08-whole-round", N_("A whole round"), N_("Set up a game, and play it from the first roll."), TASKS
)
