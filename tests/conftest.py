"""What every test runs under."""

import gc
import itertools

import pytest

SECONDS_A_READING = 2e-6  # About what softcode takes between two looks at its clock.
SOFTCODE_CLOCKS = (
    "softcode_compat.budget.monotonic",
    "softcode_compat.budget.thread_time",
    "softcode_compat.code.monotonic",
    "softcode_compat.frame.monotonic",
    "softcode_compat.nodes.monotonic",
    "commands.core.budgets.thread_time",
    "commands.character.functions.thread_time",
)


@pytest.fixture(autouse=True)
def _counted_cpu(request):
    """Softcode is charged by its steps, so it runs out at the same place on any machine."""
    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("real_cpu"):
            clock = itertools.count(0, SECONDS_A_READING).__next__
            for name in SOFTCODE_CLOCKS:
                patch.setattr(name, clock)
        yield


def pytest_configure():
    gc.set_threshold(20_000)  # By default, the collector takes much of the time of collection.


def pytest_collection_finish():
    gc.freeze()  # Modules and tests stay to the end, so no later pass need walk them.
