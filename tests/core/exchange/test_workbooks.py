import datetime
import io
import zipfile

import openpyxl
import pytest

from rolecall.errors import RolecallError
from rolecall.exchange import workbooks
from rolecall.exchange.decoding import decode
from rolecall.exchange.tabular import split_rows
from rolecall.exchange.workbooks import read_workbook, write_workbook
from tests.core.exchange.helpers import workbook


def with_sheet_data(xml, after=""):
    """Returns a workbook whose one sheet holds this XML."""
    sheet = '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    sheet += f"<sheetData>{xml}</sheetData>{after}</worksheet>"
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([["a"]]))) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, sheet if name.endswith("sheet1.xml") else old.read(name))
    return out.getvalue()


@pytest.mark.parametrize(
    ("rows", "after", "limit"),
    [
        (f"<row>{'<c/>' * 3_000_000}</row>", "", "16,384 cells in one row"),
        (f"<row><c>{'<v/>' * 200_000}</c></row>", "", "parts in one row"),
        ("", f"<mergeCells>{'<mergeCell/>' * 300_000}</mergeCells>", "200,000 styles and settings"),
        ('<row><c r="ZZ1"><v>1</v></c></row>', "", "256 columns"),
        ('<row r="300000"><c><v>1</v></c></row>', "", "200,000 rows"),
    ],
    ids=range(5),
)
def test_a_small_file_that_unpacks_past_a_limit_is_refused_with_the_limit(rows, after, limit):
    with pytest.raises(RolecallError, match=rf"^a\.xlsx has more than the limit of .*{limit}"):
        read_workbook("a.xlsx", with_sheet_data(rows, after))


def test_formatted_empty_cells_out_to_the_last_column_are_no_trouble():
    data = with_sheet_data(f"<row><c><v>7</v></c>{'<c/>' * 16_383}</row>")
    assert read_workbook("a.xlsx", data).sheets == {"Sheet": [["7"]]}


def test_delimited_text_has_the_same_limit_on_columns():
    assert split_rows("a" + "," * 100_000, "a.csv")[0][0] == "a"
    with pytest.raises(RolecallError, match="256 columns"):
        split_rows("a" + "," * 100_000 + "a", "a.csv")


def test_cells_read_as_they_were_typed():
    data = workbook([["one_x000D_\ntwo", datetime.datetime(2025, 9, 14), 0.1 + 0.2, "=1+1", 12.0]])
    assert read_workbook("a", data).sheets["Sheet"] == [["one\ntwo", "2025-09-14", "0.3", "=1+1", "12"]]


def test_a_formula_with_a_saved_value_gives_the_value():
    cells = '<c><f>1+1</f><v>2</v></c><c t="str"><f>""</f><v></v></c><c><f>A1*2</f></c>'
    assert read_workbook("a", with_sheet_data(f"<row>{cells}</row>")).sheets["Sheet"] == [["2", "", "=A1*2"]]


def test_a_written_workbook_holds_only_text():
    rows = [["Roll", "Name"], ["4-5", "=1+1"], [], ["007", "two\nlines"]]
    data = write_workbook({"Charts": rows})
    assert read_workbook("a", data).sheets == {"Charts": rows}
    cell = openpyxl.load_workbook(io.BytesIO(data)).active["B2"]
    assert (cell.data_type, cell.number_format) == ("s", "@")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë Garçon", "cp1252"),
        ("Zoë Garçon", "mac_roman"),
        ("Łucja Żółć", "cp1250"),
        ("Иван Грозный", "cp1251"),
        ("山田太郎とゴブリン", "cp932"),
    ],
)
def test_an_older_encoding_is_recognised(name, encoding):
    text = f'Name,Roles\n{name},"Chef (4), Pal (2)"'
    assert decode("a.csv", text.encode(encoding)) == text


def test_a_sheet_is_said_to_be_lacking_only_where_that_is_sure():
    data = workbooks.write_workbook({"Foes": [["Name"], ["About"]]})
    assert workbooks.lacks_sheet(data, "About")
    assert not workbooks.lacks_sheet(data, "Foes")
    assert not workbooks.lacks_sheet(data[:200], "About")
