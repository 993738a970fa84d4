import pytest
from support import SHARED, require


@pytest.fixture(scope="session")
def shared():
    """The folder of acceptance cases and public data that sits beside the checkout."""
    require(SHARED.is_dir(), "the folder ../shared")
    return SHARED
