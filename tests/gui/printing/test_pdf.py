import dataclasses
import re
from io import BytesIO
from itertools import combinations

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QLocale
from PySide6.QtGui import QColor, QImage

from rolecall.games.west_sector.content import WeaponEntry
from rolecall.games.west_sector.sheet import loaded_weapon
from rolecall.model import Character, Counter
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall_gui import theme
from rolecall_gui.printing import pdf
from rolecall_gui.printing.party import party_document
from rolecall_gui.widgets.pictures.images import portrait_from_image
from tests.games import BUILT_IN, GAMES, shipped_rules


def read(*characters, paper="Letter", image=b""):
    return pages_of(party_document(GAMES, "Night Run", characters, lambda _: image, paper, shipped_rules))


def pages_of(document):
    return PdfReader(BytesIO(pdf.pdf_bytes(document))).pages


def words(page):
    return " ".join(page.extract_text().split())


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_pages_are_the_size_of_the_paper(make, paper, size):
    (page,) = read(*make(1, "roles"), paper=paper)
    assert (page.mediabox.width, page.mediabox.height) == size


@pytest.mark.parametrize("game", GAMES)
def test_a_new_character_fits_one_page(make, game):
    document = party_document(GAMES, "", make(15, game), bytes, "Letter", shipped_rules)
    assert {len(document.pages(part)) for part in document.parts} == {1}


def test_a_character_has_a_sheet_for_each_of_their_games(make):
    (character,) = make(1, *GAMES)
    printed = " ".join(map(words, read(character)))
    for key, game in GAMES.items():
        assert game.title.upper() in printed
        sheet = character.sheets[key]
        for section in game.describe(sheet):
            if section.title in ("Roles", "Attributes", "Weapons", "Features", "Skills", "Mutations"):
                assert all(label.upper() in printed.upper() for label, _ in section.lines)
    assert "stand-in" in printed


@pytest.mark.parametrize("game", ["west-sector", "encounter-critical"])
def test_a_foe_prints_with_its_attacks(themed, game):
    name, sheet = GAMES[game].bestiary(Rules(GAMES[game].shipped))[0]
    (page,) = read(Character(campaign_id="", name=name, kind="foe", sheets={game: sheet}))
    (attacks,) = (each for each in GAMES[game].describe(sheet) if each.title in ("Weapons", "Attacks"))
    assert attacks.lines[0][0] in words(page).partition("ATTACKS")[2]


def test_a_party_comes_behind_its_summary_on_numbered_pages(make):
    party = make(2, "roles")
    summary, *sheets = map(words, read(*party))
    assert "PARTY SUMMARY" in summary
    for number, (character, sheet) in enumerate(zip(party, sheets, strict=True), 2):
        assert character.name in summary
        assert character.name in sheet
        assert sheet.endswith(f"Page {number}")


def test_the_summary_holds_a_crowd_under_repeated_headings_with_the_players_first(themed):
    crowd = [Character(campaign_id="", name=f"Extra{number}", kind="npc") for number in range(60)]
    document = party_document(
        GAMES, "Night Run", [*crowd, Character(campaign_id="", name="Hero")], bytes, "A4", shipped_rules
    )
    pages = list(map(words, pages_of(dataclasses.replace(document, parts=document.parts[:1]))))
    assert len(pages) > 1
    assert all("NAME SHEET HEALTH" in page for page in pages)
    assert re.findall("Hero|Extra[0-9]+", " ".join(pages)) == ["Hero", *(each.name for each in crowd)]


def test_the_summary_cuts_no_long_name(make):
    name = "Her Serene Highness the Dowager Margravine Ottoline Featherstonehaugh of the Outer Marches"
    first, second = make(2, *GAMES)
    assert name in words(read(replace(first, name=name), second)[0])


@pytest.mark.parametrize("paper", pdf.PAPERS)
@pytest.mark.parametrize("games", [*combinations(BUILT_IN, 2), tuple(BUILT_IN)], ids="+".join)
def test_a_new_mixed_character_fits_one_page(make, games, paper):
    document = party_document(GAMES, "", make(5, *games), bytes, paper, shipped_rules)
    assert {len(document.pages(part)) for part in document.parts} == {1}


@pytest.mark.parametrize("game", ["west-sector", "encounter-critical"])
def test_hp_is_the_largest_figure_on_the_page(make, game):
    (character,) = make(1, game)
    sizes = {}

    def note(text, matrix, _, __, size):
        if text.strip():
            sizes[size * abs(matrix[0])] = text.strip()

    read(character)[0].extract_text(visitor_text=note)
    assert sizes[max(sizes)] == str(GAMES[game].health(character.sheets[game]).most)


def test_a_tables_headings_repeat_on_each_page(make):
    (character,) = make(1, "west-sector")
    many = tuple(loaded_weapon(WeaponEntry(name=f"Pike{number}")) for number in range(80))
    pages = read(character.with_sheet("west-sector", replace(character.sheets["west-sector"], weapons=many)))
    armed = [
        words(page) for page in pages if "WEAPON TEST DAMAGE" in words(page) and "ATTACKS" in words(page)
    ]
    assert len(armed) > 1
    assert sum(page.count("Pike") for page in armed) == 80


def test_a_half_humans_race_prints_what_is_left_of_its_modifiers(make):
    (character,) = make(1, "encounter-critical")
    races = tuple(
        each for each in GAMES["encounter-critical"].shipped.races if each.name in ("Human", "Wooky")
    )
    sheet = replace(
        character.sheets["encounter-critical"], races=races, shrunk_bonus="ROB", shrunk_penalty="INT"
    )
    assert "Wooky LEA −1, STR +3" in words(read(character.with_sheet("encounter-critical", sheet))[0])
    sheet = replace(sheet, shrunk_bonus="STR")
    assert "Wooky LEA −1, ROB +1, STR +2" in words(read(character.with_sheet("encounter-critical", sheet))[0])


def test_long_notes_flow_on_and_lose_nothing(make):
    notes = [f"word{number}" for number in range(1400)]
    pages = read(replace(make(1, "roles")[0], notes=" ".join(notes)))
    assert len(pages) > 1
    assert [word for page in pages for word in words(page).split() if word.startswith("word")] == notes


def test_a_list_longer_than_a_page_flows_on(make):
    (character,) = make(1, "west-sector")
    sheet = character.sheets["west-sector"]
    feature = sheet.features[0]
    many = tuple(replace(feature, entry=replace(feature.entry, name=f"Knack{n}")) for n in range(50))
    pages = read(character.with_sheet("west-sector", replace(sheet, features=many)))
    counts = [words(page).partition("Stand-ins")[0].count("Knack") for page in pages]
    assert sum(counts) == 50
    assert max(counts) < 50


def test_what_a_user_typed_stays_text(make):
    typed = {"name": "Kaźmierz <b>&", "player": "Дарья", "notes": "<i>first</i> office &amp;"}
    (page,) = read(replace(make(1, "roles")[0], counters=(Counter("Credits", 4321),), **typed))
    for each in (*typed.values(), "Credits", "4321"):
        assert each in words(page)


def test_japanese_is_text_or_else_the_missing_font_is_named(make):
    character = replace(make(1, "roles")[0], name="山田")
    assert ("山田" in words(read(character)[0])) != ("山" in pdf.missing_font_warning([character]))


def test_only_letters_without_a_font_are_named(make):
    character = replace(make(1, "roles")[0], name="Kaźmierz Дарья", notes="a\u200db\n")
    assert pdf.missing_font_warning([character]) == ""
    assert "U+10FF00" in pdf.missing_font_warning([replace(character, notes="\U0010ff00")])


@pytest.mark.parametrize("size", [(300, 100), (100, 300)])
def test_a_portrait_keeps_its_proportions(make, size):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor("teal"))
    (page,) = read(replace(make(1, "roles")[0], portrait_id="p"), image=portrait_from_image(image).image)
    drawn = []
    page.extract_text(visitor_operand_before=lambda op, _, matrix, __: op == b"Do" and drawn.append(matrix))
    ((across, _, _, down, _, _),) = drawn
    assert abs(across / down) == pytest.approx(size[0] / size[1], rel=0.01)


def test_the_dark_theme_changes_nothing_on_paper(make, qapp):
    party = make(2, *GAMES)
    light = [page.get_contents().get_data() for page in read(*party)]
    theme.apply(qapp, theme.DARK)
    try:
        assert [page.get_contents().get_data() for page in read(*party)] == light
    finally:
        theme.apply(qapp, theme.LIGHT)


def test_progress_counts_characters_and_can_cancel(make):
    seen = []

    def progress(done):
        seen.append(done)
        if done == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        pdf.pdf_bytes(party_document(GAMES, "", make(4, "roles"), bytes, "A4", shipped_rules), progress)
    assert seen == [1, 2]


@pytest.mark.parametrize(("locale", "paper"), [("en_US", "Letter"), ("fr_CA", "Letter"), ("en_GB", "A4")])
def test_the_paper_follows_the_locale(locale, paper):
    before = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        assert pdf.default_paper() == paper
    finally:
        QLocale.setDefault(before)
