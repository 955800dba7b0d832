import pytest
from hypothesis import HealthCheck, settings

import boardkit

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def registry():
    """The installed plugins, found once. Tests that register things make their own."""
    return boardkit.Registry()
