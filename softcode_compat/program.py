"""One text's code: closures at first, and a Python function once it has run often."""

from typing import TYPE_CHECKING

from softcode_compat.budget import Budget
from softcode_compat.shapes import Node, Run, shape_of

if TYPE_CHECKING:
    from softcode_compat.engine import Engine

HOT_RUNS = 60
LONGEST_HOT = 2000  # Characters. Compiling more at one go would hold up the clock.


class Program:
    """Whoever calls `run` first calls `warm`, for as long as `cold_runs` is not 0."""

    __slots__ = ("cold_runs", "node", "run")

    def __init__(self, node: Node, size: int) -> None:
        self.node = node
        self.run: Run = (lambda frame: node) if isinstance(node, str) else node
        self.cold_runs = HOT_RUNS if size <= LONGEST_HOT and shape_of(node) else 0

    def warm(self, engine: "Engine", budget: Budget, runs: int = 1) -> None:
        """Count runs that are about to happen."""
        if runs < self.cold_runs:
            self.cold_runs -= runs
        elif self.cold_runs:
            from softcode_compat.hot import compiled  # It needs the functions, which need this.

            self.run, self.cold_runs = compiled(engine, self.node, budget), 0
