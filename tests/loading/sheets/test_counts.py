"""What could be a count or a total is read as one or refused, and a column of words is neither."""

import pytest

from boardkit import SetupError

pytestmark = pytest.mark.filterwarnings("error")

FRUIT = "name,count,points\nplum,2,3\nfig,3,4\n"
MEANT = {"plum-1": 3, "plum-2": 3, "fig-1": 4, "fig-2": 4, "fig-3": 4}


@pytest.fixture
def points(load, shop):
    def points(content):
        cards = load(content, shop(cards={"pear": {"points": 1}})).components.cards
        return {name: card.get("points") for name, card in cards.items()}

    return points


@pytest.mark.parametrize(
    "heading", ["# of copies", "Qty.", "How many?", "No. of cards", "Počet", "ADET", "Anzahl"]
)
def test_a_count_may_be_headed_in_other_words(points, heading):
    assert points(FRUIT.replace("count", heading)) == MEANT


@pytest.mark.parametrize("heading", ["#", "No.", "Amount", "# in box", "Not printed", "ks", ""])
@pytest.mark.parametrize("two", ["2", "x2", "2 pcs", "?"])
def test_other_numbers_could_be_counts(points, heading, two):
    with pytest.raises(SetupError, match=r"row 1, column B.*Did you mean count\?.*\"note\""):
        points(FRUIT.replace("count", heading).replace(",2,", f",{two},"))


def test_numbers_beside_a_count_are_left_out(points):
    assert points("#,name,count,points\n1,plum,2,3\n2,fig,3,4") == MEANT


def test_numbers_could_be_any_column_that_is_missing(points):
    with pytest.raises(SetupError, match=r"column C \('VP'\).*Did you mean points"):
        points("cards,count,VP\nplum,2,3")


def test_words_could_be_a_missing_column_of_free_text(load, shop):
    game = shop(cards={"pear": {"effect": "Draw."}, "fig": {"effect": "Pass."}})
    with pytest.raises(SetupError, match="Did you mean effect"):
        load("cards,ability\nplum,Steal.", game)


def test_a_column_of_words_is_no_count(load):
    with pytest.warns(UserWarning, match="'country'"):
        game = load("name,face,shape,country\nYak,grass,L,Nepal")
    assert [tile.name for tile in game.components.tiles] == ["Yak"]


def test_values_are_not_taken_from_the_wrong_column(load, shop):
    game = shop(coins={"gold": 1})
    assert load("coins,in the bank\ntin,7", game).components.coins == {"tin": 7}
    with pytest.warns(UserWarning, match="'artist'"):
        assert load("coins,artist,stock\ntin,Ada,7", game).components.coins == {"tin": 7}
    for doubtful in "No.,coins\n1,tin\n2,zinc", "coins,price,stock\ntin,1,7":
        with pytest.raises(SetupError, match="Did you mean count"):
            load(doubtful, game)
    with pytest.raises(SetupError, match="Did you mean count"):
        load("cards,price\ngoat+lamb+cow,3\nrooster+duck,1", "farm")


@pytest.mark.parametrize("heading", ["Title", "Card name", "Název"])
def test_names_may_be_headed_in_other_words(points, heading):
    assert points(FRUIT.replace("name", heading)) == MEANT


def test_a_title_is_not_the_name_if_there_is_one(points):
    with pytest.warns(UserWarning, match="'title'"):
        assert points("title,name,points\nThe plum,plum,3") == {"plum": 3}


@pytest.mark.parametrize(
    "content",
    [
        FRUIT + "Total,5,",
        FRUIT + "Total,5,7",
        FRUIT + "Total cards:,5,18",  # 2 * 3 + 3 * 4
        FRUIT + "Celkem,5",
        FRUIT + "ИТОГО,5",
        FRUIT + ",5",
        "name,count,points\nGrand total,5\nplum,2,3\nfig,3,4",
        "name,count,points\nplum,2,3\nSubtotal,2\nfig,3,4\nSub-total,3\nTotal,5",
        "note,name,count,points\n,plum,2,3\n,fig,3,4\nTotal,,5,7",
    ],
)
def test_a_total_is_left_out(points, content):
    assert points(content) == MEANT


@pytest.mark.parametrize(
    ("content", "row"),
    [
        (FRUIT + "Total,6,", 4),
        (FRUIT + "Total,5,3", 4),
        (FRUIT + "Total: 5", 4),
        ("name,count,points\nFruit total,5\nplum,2,3\nfig,3,4", 2),
        (FRUIT + "Fruit total,5,\nkiwi,1,1", 4),
        (FRUIT + "Total fruit,9,", 4),
        (FRUIT + "Everything,5,", 4),
        (FRUIT + "Everything,5,7", 4),
        ("cards,count\nplum,2\nfig,3\nAll cards,5", 4),
        ("cards,count\nplum,2\nfig,3\nkiwi,4\nEverything,9", 5),
        ("name,points\nplum,3\nfig,4\nSum,8", 4),
    ],
)
def test_what_may_be_a_total_is_refused(points, content, row):
    with pytest.raises(SetupError, match=rf"row {row}, .* a total.*If it is a piece"):
        points(content)


@pytest.mark.parametrize("name", ["Total Recall", "Dim sum", "Count", "Summer"])
def test_a_piece_may_be_named_like_a_total(points, name):
    assert points(f"{FRUIT}{name},1,9") == {**MEANT, name: 9}


def test_a_piece_that_has_all_its_details_is_no_total(load):
    game = load("name,face,shape,count\nYak,grass,L,1\nOx,grass,L,1\nTotal Recall,water,T,2")
    assert len(game.components.tiles) == 4


def test_the_game_may_have_a_piece_called_total(load, shop):
    game = load("coins,count\ntin,2\ntotal,2", shop(coins={"total": 1}))
    assert game.components.coins == {"tin": 2, "total": 2}
