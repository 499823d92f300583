"""A task as a saved notebook shows it: before the first move, so that it gives nothing away."""

import htpy as h

from upstairs.lessons.tasks import Challenge
from upstairs.ui.board.view import still_board
from upstairs.ui.tasks.session import attempt_at
from upstairs.ui.tasks.task_board import task_board
from upstairs.ui.tasks.task_panel import answering, head
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.panel import without_controls


def task_still(task: Challenge, title: str, introduction: h.Node = None) -> h.Node:
    attempt = attempt_at(task)
    panel = h.fragment[head(task, h.strong[title], introduction), answering(Controls(), attempt)]
    return still_board(task_board(attempt).scene, without_controls(str(panel)))
