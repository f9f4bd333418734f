import resource

import pytest

from mush.server.open_files import raise_open_file_limit


@pytest.mark.parametrize(
    ("hard", "allowed", "least"),
    [
        (resource.RLIM_INFINITY, 10_240, 8_900),
        (4096, 4096, 4096),
        (resource.RLIM_INFINITY, 256, 256),
    ],
)
def test_the_limit_goes_about_as_high_as_the_system_allows(
    monkeypatch, caplog, hard, allowed, least
):
    limits = [256, hard]

    def set_limit(_, wanted):
        if not 0 <= wanted[0] <= allowed:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    raise_open_file_limit()
    assert limits[0] >= least and limits[1] == hard
    assert ("cannot be raised" in caplog.text) == (allowed == 256)
