import pytest

from engine.errors import InputError
from tests.tables.helpers import contents, read, said

NUMBERS = "".join(f"{i / 4},{i % 7}\r\n" for i in range(3000))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_are_detected(encoding):
    text = "région;durée\nCôte;1,5\nÎle;9,5\nVallée;3\n"
    want = {"région": ["Côte", "Île", "Vallée"], "durée": [1.5, 9.5, 3]}
    assert contents(read(text.encode(encoding))) == want


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_the_file_is_kept(encoding):
    table = read(("g,y\n" + "plain,1\n" * 40_000 + "Köln,2\nMünchen,3\n" * 50).encode(encoding))
    assert table.column("g").variable.levels == ("Köln", "München", "plain")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_in_unicode_the_only_accents_may_be_in_one_name(encoding):
    assert read(f"größe,y\r\n{NUMBERS}".encode(encoding)).names == ("größe", "y")


@pytest.mark.parametrize(
    ("towns", "encoding"),
    [
        ("Besançon Nîmes Orléans Sète", "cp1252"),
        ("Białystok Gdańsk Kraków Łódź", "cp1250"),
        ("buk dąb sosna świerk", "cp1250"),
        ("Brno Plzeň Třebíč Ústí", "cp1250"),
        ("Казань Москва Омск Самара", "cp1251"),
        ("Αθήνα Βόλος Λάρισα Πάτρα", "cp1253"),
        ("Diyarbakır Eskişehir Muğla İzmir", "cp1254"),
        ("さいたま 名古屋 大阪 東京", "cp932"),
        ("上海 北京 广州 深圳", "gbk"),
        ("台中 台北 新竹 高雄", "cp950"),
        ("대구 부산 서울 인천", "cp949"),
    ],
)
def test_labels_in_an_older_encoding_are_read(towns, encoding):
    text = "town,y\n" + "".join(f"{town},{i}.5\n" for i, town in enumerate(towns.split() * 9))
    assert contents(read(text.encode(encoding)))["town"] == towns.split() * 9


@pytest.mark.parametrize("name", ["price £", "µg", "Fläche", "Größe", "año", "area m²", "temp °C"])
def test_a_name_that_rests_on_a_guess_is_shown_and_no_number_changes(name):
    data = f"{name},y\r\n{NUMBERS}".encode("cp1252")
    guessed, told = read(data), read(data, encoding="cp1252")
    assert f"so line 1 has '{guessed.names[0]}'" in said(guessed)
    assert told.names == (name, "y")
    assert list(contents(guessed).values()) == list(contents(told).values())


def test_any_encoding_but_utf_8_is_named():
    assert said(read("é,y\n1,2\n")) == said(read("e,y\n1,2\n")) == ""
    assert "Read as UTF-16 text" in said(read("é,y\n1,2\n".encode("utf-16")))


def test_a_name_with_accents_that_is_not_found_points_to_the_encoding():
    with pytest.raises(InputError, match="--encoding"):
        read("ańo,y\n1,2\n").column("año")
