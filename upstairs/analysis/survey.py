"""What the design notebook asks about a tower. Users hold copies of it, so these names stay."""

from upstairs.analysis.towers.survey import cause, choke_points, findings, mend, problems, shortest_routes

__all__ = ["cause", "choke_points", "findings", "mend", "problems", "shortest_routes"]
