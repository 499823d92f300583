"""How a tower plays: ``simulate(Trial(layout, players=3), games=500, seed=1)``."""

from upstairs.analysis.simulation.orders import find_order
from upstairs.analysis.simulation.report import Comparison, Report
from upstairs.analysis.simulation.run import compare, compare_all, simulate
from upstairs.analysis.simulation.trial import Trial

__all__ = ["Comparison", "Report", "Trial", "compare", "compare_all", "find_order", "simulate"]
