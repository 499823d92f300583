"""What the design notebook asks about a tower. Users hold copies of it, so these names stay."""

from upstairs.analysis.towers.survey import choke_points, findings, problems, shortest_routes

__all__ = ["choke_points", "findings", "problems", "shortest_routes"]
