"""The chapter after the rules: dice, walls, choke points, traps and lifts, on the standard tower."""

from upstairs.i18n import N_
from upstairs.lessons.goals import Block, Reach, Survive, Win
from upstairs.lessons.tasks import Lesson, Task, Turn

TASKS = (
    Task(
        id="well-count-steps",
        agents=["d4"],
        view="a1-l6",
        turns=[Turn(2, 3), Turn(6)],
        goals=[Reach("e6")],
        par=2,
        prompt=N_("Reach the flag in two moves. Climbing higher does not always bring you closer."),
        idea=N_("The stairs on your right end on floor 5, below the flag. Look to the left."),
        praise=N_("Your first move did not take you any higher, but every step brought you closer."),
        teaches=["step-cost"],
    ),
    Task(
        id="well-smaller-die",
        agents=["d15", "h19"],
        guards=["e18"],
        view="a13-j15-h22",
        turns=[Turn(5, 6, coloured=(5, 4), first=True)],
        goals=[Survive()],
        par=2,
        rivals_resist=True,
        prompt=N_("Either die takes Orange to the roof. Play your turn so that Orange does not get there."),
        idea=N_("Count the guard’s steps to g19 first. Then take the die that leaves it that many points."),
        praise=N_("The smaller die cost your agent one step, and gave the guard the point that it needed."),
    ),
    Task(
        id="well-wall",
        agents=["g16", "h19"],
        guards=["d17", "e19"],
        view="a15-h22",
        turns=[Turn(6, guard=3, first=True)],
        goals=[Survive()],
        par=1,
        rivals_resist=True,
        prompt=N_(
            "Orange will take the 6. You have 3 points for a guard. Use them to keep Orange off the roof."
        ),
        idea=N_("Trace Orange’s way to floor 21, field by field. Which of those fields can a guard reach?"),
        praise=N_("A guard does not have to be next to your rival. It only has to block the way ahead."),
    ),
    Task(
        id="well-own-way",
        agents=["e19", "e18"],
        guards=["h20"],
        view="c18-k18-g16-h22",
        turns=[Turn(4, guard=2, first=True), Turn(6)],
        goals=[Win()],
        par=2,
        rivals_resist=True,
        prompt=N_(
            "You are in the lead, but the guard is in your way too. Move it, and win with your next die."
        ),
        idea=N_("Trace your own way to the roof, then move the guard to a field that is not on it."),
        praise=N_("A wall stops everyone. When you lead, the best place for a guard is out of your way."),
    ),
    Task(
        id="well-lock",
        agents=["g14", "e17"],
        guards=["d18"],
        view="a11-l18-h22",
        turns=[Turn(5, guard=3, first=True), Turn(6, 6, first=True)],
        goals=[Survive()],
        par=2,
        rivals_resist=True,
        prompt=N_(
            "Orange gets a 5. Next round you each get a 6. "
            "With one guard move, keep Orange off the roof both times."
        ),
        idea=N_(
            "Orange can find a way round most fields. Look for one that every route to the roof goes through."
        ),
        praise=N_("Every way up goes through g18. Nobody below can finish until that guard is moved."),
    ),
    Task(
        id="well-unlock",
        agents=["h6"],
        guards=["f7"],
        view="a5-l10",
        turns=[Turn(guard=2), Turn(6)],
        goals=[Reach("e9")],
        par=2,
        prompt=N_(
            "A guard is on the choke point. "
            "Move it aside now, so that you can reach the flag with your next die."
        ),
        idea=N_("Trace your six steps first, and keep the guard off them and out of the shaft."),
        praise=N_(
            "Your agent moves before the guard does, so you have to clear your way one turn in advance."
        ),
    ),
    Task(
        id="well-spring",
        agents=["d17", "e19"],
        guards=["e21", "h20"],
        view="a17-i18-c15-h22",
        turns=[Turn(2, 3, coloured=(4, 3), first=True)],
        goals=[Win()],
        par=2,
        rivals_resist=True,
        prompt=N_("Orange has stopped in a dead end. Win the game this round."),
        idea=N_("Find the one field that shuts Orange in. A guard may jump another guard to get there."),
        praise=N_(
            "You chose the die that gave the guard the right points. "
            "Always look for a trap before you think about the race."
        ),
    ),
    Task(
        id="well-keep-room",
        agents=["h18", "g15"],
        guards=["f18", "h20"],
        view="c18-l18-g15-h22",
        turns=[Turn(4, 1, coloured=(1, 2), first=True), Turn(4)],
        goals=[Survive()],
        par=2,
        rivals_resist=True,
        prompt=N_(
            "Orange wants to trap you, and your next die is a 4. Stay in the game until you have used it."
        ),
        idea=N_("If you take the 4, Orange gets 2 points for a guard. Where could one shut you in?"),
        praise=N_("The field nearest the roof was a dead end. You kept room for your next die."),
    ),
    Task(
        id="well-take-cabin",
        agents=["g9", "k8"],
        guards=["i11", "h13"],
        view="d8-l14",
        turns=[Turn(guard=4)],
        goals=[Block("l7")],
        par=1,
        prompt=N_(
            "Orange is about to ride the long lift. "
            "You have 4 points for a guard. Use them to block the shaft."
        ),
        idea=N_("Any field of the shaft will do, however far it is from Orange."),
        praise=N_("One guard has stopped a lift that serves nine floors. Now Orange has to find the stairs."),
    ),
    Task(
        id="well-free-cabin",
        agents=["k8"],
        guards=["l14", "j10"],
        view="e7-l15",
        turns=[Turn(guard=2), Turn(6)],
        goals=[Reach("l13")],
        par=2,
        prompt=N_("Now you need the lift yourself. Move a guard, then reach the flag with your next die."),
        idea=N_("The shaft must be empty. A guard that only rides up or down still has the cabin."),
        praise=N_("You used the guard’s move to clear your own way, and that took you up five floors."),
    ),
)
LESSON = Lesson(
    "playing-well",
    N_("Playing well"),
    N_("Find out what really wins games, from dice and walls to choke points, traps and lifts."),
    TASKS,
)
