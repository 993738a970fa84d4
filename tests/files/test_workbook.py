import datetime

import openpyxl
import pytest

from fourfold.inputs.files import open_table

ROWS = [["label", "score"], [1, 0.5], [0, "25%"], ["07", 1.234], [True, 1]]
TABLE = {"label": ["1", "0", "07", "true"], "score": [0.5, 0.25, 1.234, 1]}


def workbook(files, hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(files.folder / "a.xlsx")
    return files.folder / "a.xlsx"


def test_a_table_may_sit_anywhere_under_a_title(files):
    path = workbook(files, Results=[[], [None, "Run 3"], [], *([None, *row] for row in [*ROWS[:2], [], *ROWS[2:]])])
    assert files.read(path) == TABLE
    with open_table(path) as table:
        assert str(table.description) == "a.xlsx (sheet Results, header on row 4)"
        assert str(table.locate(1)) == "row 7 of sheet Results in a.xlsx"


def test_the_only_visible_table_is_taken(files):
    assert files.read(workbook(files, hidden=["Old"], Notes=[["Read me"]], Empty=[], Data=ROWS, Old=ROWS)) == TABLE


def test_several_tables_need_a_choice(files):
    path = workbook(files, Train=ROWS[:2], Test=ROWS)
    assert all(word in files.refusal(path) for word in ["'Train', 'Test'", "--sheet"])
    assert files.read(path, sheet="test") == files.read(path, sheet="2") == TABLE
    assert "'Train', 'Test'" in files.refusal(path, sheet="Other")


@pytest.mark.parametrize("row", [["#DIV/0!", 1], [1, "#DIV/0!"]])
def test_error_cells_are_not_taken_for_empty(files, row):
    message = files.refusal(workbook(files, Data=[*ROWS, row]))
    assert "#DIV/0!" in message and "row 6 of sheet Data" in message


def test_without_a_header_columns_count_from_a(files):
    path = workbook(files, Data=[[None, 1, datetime.date(2024, 1, 2)], [None, 1, datetime.date(2024, 1, 2)]])
    assert files.read(path, header=False) == {"2": ["1", "1"], "3": ["2024-01-02"] * 2}
    assert "--no-header" in files.refusal(path)


def test_totals_and_empty_sheets_are_refused(files):
    assert "totals" in files.refusal(workbook(files, Data=[*ROWS, ["Total", 3]]))
    assert "empty" in files.refusal(workbook(files, Data=[]))


def test_a_cut_off_workbook_is_refused(files):
    whole = workbook(files, Data=ROWS).read_bytes()
    assert "cut off" in files.refusal(whole[:-40], "a.xlsx")
