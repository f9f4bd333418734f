from tests.world.scenes import no_fault_is_logged  # noqa: F401
