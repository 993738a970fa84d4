import pytest
import sklearn.ensemble  # noqa: F401  (loads the thread pools that are limited below)
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On models this small, threads only wait for each other."""
    with threadpool_limits(1):
        yield
