import pytest

from fourfold.inputs.coded import Coded, CodedLists
from fourfold.inputs.files import FileOptions, limits, open_table
from fourfold.messages.text import InputError, Voice


def as_list(column):
    if isinstance(column, CodedLists):
        items, ends = as_list(column.items), column.offsets
        return [None if gone else items[ends[row] : ends[row + 1]] for row, gone in enumerate(column.missing)]
    if isinstance(column, Coded):
        assert len(set(column.values)) == len(column.values)
        return [None if code < 0 else column.values[code] for code in column.codes]
    return column.tolist()


class Files:
    """Saves a file and reads it back. Columns named score are numbers, those named text are text, the rest labels."""

    def __init__(self, folder):
        self.folder = folder

    def save(self, content, name="p.csv"):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, content, name="p.csv", kinds=None, columns=None, **options):
        source = self.save(content, name) if isinstance(content, str | bytes) else content
        kinds = {"score": "numbers", "text": "text", **(kinds or {})}
        with open_table(source, FileOptions(**options)) as table:
            found = {name: [] for name in columns or table.columns}
            for batch in table.batches([(name, kinds.get(name, "labels")) for name in found]):
                for name, column in zip(found, batch, strict=True):
                    found[name] += as_list(column)
        return found

    def refusal(self, *arguments, **options):
        with pytest.raises(InputError) as caught:
            self.read(*arguments, **options)
        assert Voice("ko")(caught.value.message) != str(caught.value)
        return Voice(command=True)(caught.value.message)


@pytest.fixture
def files(tmp_path):
    return Files(tmp_path)


@pytest.fixture(params=[None, 24], ids=["one-block", "tiny-blocks"])
def any_blocks(request, monkeypatch):
    """Runs a test twice, so that block boundaries fall inside its rows."""
    if request.param:
        monkeypatch.setattr(limits, "BLOCK_BYTES", request.param)
