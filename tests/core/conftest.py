import pytest

from fourfold import parallel


@pytest.fixture(params=["one block", "small blocks", "threads"])
def blocks(request, monkeypatch):
    """Run a test whole, in blocks of 16 rows, and with those blocks in threads."""
    if request.param != "one block":
        monkeypatch.setattr(parallel, "BLOCK", 16)
    if request.param == "threads":
        monkeypatch.setattr(parallel, "THREADS_FROM", 1)
