"""What the user sees in a workbook is what is read. Where that is in doubt, it is refused."""

import io
import re
import zipfile

import pytest

from boardkit import SetupError

openpyxl = pytest.importorskip("openpyxl")
styles = pytest.importorskip("openpyxl.styles")
pytestmark = pytest.mark.filterwarnings("error")

MEANT = {"Ox-1": "grass", "Ox-2": "grass", "Seal": "water"}


@pytest.fixture
def sheet():
    sheet = openpyxl.Workbook().active
    sheet.append(["name", "face", "shape", "icon", "count"])
    sheet.append(["Ox", "grass", "L", "bus", 2])
    sheet.append(["Seal", "water", "T", "bus", 1])
    return sheet


@pytest.fixture
def game(load, sheet):
    """Load the sheet, after changing its XML into what another program would have saved."""

    def game(*changes):
        saved, changed = io.BytesIO(), io.BytesIO()
        sheet.parent.save(saved)
        with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w") as new:
            for name in old.namelist():
                xml = old.read(name).decode()
                for pattern, replacement in changes:
                    xml = re.sub(pattern, replacement, xml)
                new.writestr(name, xml)
        return load(changed.getvalue(), name="box.xlsx")

    return game


def faces(game):
    return {tile.name: tile.face for tile in game.components.tiles}


def merged(span):
    return "</sheetData>", f'</sheetData><mergeCells><mergeCell ref="{span}"/></mergeCells>'


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_not_read(game, sheet, state):
    lists = sheet.parent.create_sheet("Lists")
    lists.sheet_state = state
    lists.append(["icons"])
    lists.append(["bus"])
    assert "walk" in game().components.icons
    lists.title = "icons"
    with pytest.warns(UserWarning, match="sheet 'icons': It is hidden"):
        assert "walk" in game().components.icons


@pytest.mark.parametrize("how", ['hidden="1"', 'hidden="true"', 'ht="0" customHeight="1"'])
def test_a_hidden_row_is_refused(game, how):
    with pytest.raises(SetupError, match=r"row 3, .*hidden or filtered out"):
        game(('<row r="3"', f'<row r="3" {how}'))


@pytest.mark.parametrize("how", ['hidden="1"', 'width="0"'])
def test_a_hidden_column_matters_only_if_it_would_be_read(game, sheet, how):
    def hiding(first):
        return "<sheetData>", f'<cols><col min="{first}" max="9" {how}/></cols><sheetData>'

    sheet["F1"], sheet["F2"] = "qty", 7
    assert faces(game(hiding(6))) == MEANT
    with pytest.raises(SetupError, match=r"column D .*column is hidden"):
        game(hiding(4))


def test_the_values_under_a_merged_cell_are_not_read(game, sheet):
    assert faces(game(merged("B2:B3")))["Seal"] == "grass"
    assert list(faces(game(merged("A3:E3"), ("Seal", "# sold")))) == ["Ox-1", "Ox-2"]
    sheet["D2"] = None
    assert {tile.icon for tile in game(merged("D2:D3")).components.tiles} == {""}


def test_a_cell_merged_across_columns_that_are_read_is_refused(game, sheet):
    with pytest.raises(SetupError, match=r"row 2, column E .*merged"):
        game(merged("D2:E2"))
    sheet.append(["Total", None, None, None, 3])
    assert faces(game(merged("A4:D4"))) == MEANT


@pytest.mark.parametrize(
    ("cell", "value", "format"),
    [
        ("E2", 2, ";;;"),
        ("D2", "bus", ";;;"),
        ("D2", "bus", ';;;"walk"'),
        ("E2", 2, "0%"),
        ("E2", 2000, "#,##0,"),
        ("E2", 2.4, "0"),
        ("E2", 2, '"many"'),
        ("E2", 2, '0"0"'),
        ("E2", 2, "[<5]\\-;0"),
        ("E2", 0, "0;-0;;@"),
        ("E2", 0, "#"),
        ("A2", 7, "000"),
        ("A2", 7, '"Cage "0'),
    ],
)
def test_a_format_that_shows_something_else_is_refused(game, sheet, cell, value, format):
    sheet[cell], sheet[cell].number_format = value, format
    with pytest.raises(SetupError, match=rf"row 2, column {cell[0]} .*shows something else"):
        game()


ACCOUNTING = '_(* #,##0_);_(* \\(#,##0\\);_(* "-"??_);_(@_)'


@pytest.mark.parametrize("format", ["0", "#,##0.00", "@", "[Red]0", "000", '0" pcs"', ACCOUNTING])
def test_a_format_that_shows_the_value_changes_nothing(game, sheet, format):
    for cell in sheet[2]:
        cell.number_format = format
    assert faces(game()) == MEANT


def test_a_zero_that_the_sheet_hides_is_refused(game, sheet):
    sheet["E2"], sheet["E2"].number_format = 0, ACCOUNTING
    assert faces(game()) == {"Seal": "water"}
    sheet.sheet_view.showZeros = False
    with pytest.raises(SetupError, match="hides zeros"):
        game()


def test_text_that_is_struck_through_or_invisible_is_refused(game, sheet):
    sheet["A3"].font = styles.Font(strike=True)
    with pytest.raises(SetupError, match=r"row 3, column A .*struck through"):
        game()
    sheet["A3"].font = styles.Font(color="FFFFFF")
    with pytest.raises(SetupError, match=r"row 3, column A .*colour of its background"):
        game()
    sheet["A3"].fill = styles.PatternFill("solid", fgColor="000080")
    assert faces(game()) == MEANT


@pytest.mark.parametrize("how", ['fullCalcOnLoad="1"', 'calcMode="manual"', 'calcCompleted="0"'])
def test_a_formula_is_read_only_if_it_was_calculated(game, sheet, how):
    sheet["E2"] = "=1+1"
    saved = "</f><v ?(/>|></v>)"
    assert faces(game((saved, "</f><v>2</v>"), ("<calcPr[^>]*>", "<calcPr/>"))) == MEANT
    with pytest.raises(SetupError, match=r"row 2, column E .*recalculate"):
        game((saved, "</f><v>0</v>"), ("<calcPr[^>]*>", f"<calcPr {how}/>"))


def test_escapes_are_decoded(game, sheet):
    sheet["A2"], sheet["C2"] = "O_x0078_", "#._x000D_\n#._x000D_\n##"
    assert faces(game()) == MEANT


ERRORS = "#ERROR! Err:502 Chyba:522 #NV #N/D #Н/Д #¿NOMBRE? #SAYI/0! #ЗНАЧ! #NENÍ_K_DISPOZICI"  # noqa: RUF001


@pytest.mark.parametrize("error", ERRORS.split())
def test_a_failed_formula_is_no_name(load, shop, error):
    for content in f"signs\n{error}", {"signs": [["signs"], [error]]}:
        with pytest.raises(SetupError, match=r"row 2, column A .*formula has failed"):
            load(content, shop(signs=["stop"]))


def test_text_that_only_looks_like_an_error_is_kept(load, shop):
    texts = ["#1", "#FF0000", "#X/X", "#go!", "Gold:500"]
    assert load("\n".join(["signs", *texts]), shop(signs=["stop"])).components.signs == texts
