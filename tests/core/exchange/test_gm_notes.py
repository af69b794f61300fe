"""Text that is marked as the GM's goes to the GM's notes, and changes nothing else."""

import json

import pytest

from rolecall.exchange import forum_text, rosters
from rolecall.exchange.markup_writer import MARKUPS
from rolecall.structs import replace
from tests.core.exchange.helpers import anonymous, document, read, roles, workbook
from tests.games import GAMES

SHEETS = [
    ("Name: Tam\nRoles: Chef (4)", "Tags: crew"),
    ("Tam\nChef (4)", "Sneaky little thief (3)"),
    ("Dune Stalker\nHD 3", "HP 13\nGear: rope"),
    ("Name: Brakka\nRace: Amazon\nClass: Warrior", "Melee Attack 70%\nNotes: Tall."),
]


def gm_notes(text, without, name="pasted.txt"):
    """Returns each character's GM's notes, having checked that all else reads as `without` does."""
    found, plain = document(text, name=name), document(without, name=name)
    shared = [replace(each, gm_notes="") for each in found.characters()]
    assert anonymous(shared) == anonymous(plain.characters())
    assert [len(each.doubts) for each in found.readings] == [len(each.doubts) for each in plain.readings]
    return [each.gm_notes for each in found.characters()]


@pytest.mark.parametrize(("above", "below"), SHEETS)
@pytest.mark.parametrize(
    "typed",
    [
        *("GM notes: X", "JM's Notes: X", "dm’s note: X", "Referee's notes - X", "JUDGE'S NOTES: X"),
        *("GM only: X", "For the GM: X", "Secret: X", "Secrets:\nX", "Private notes\tX", "[GM only] X"),
        *("**GM notes:** X", "**Secret**: X", "[b]Secret:[/b] X", "<b>GM notes:</b> X", "- Secret: X"),
        *("## GM's notes\n\nX", "**Secrets**\nX", "Notes (GM only): X", "| Secret | X |"),
        *("[spoiler=GM only]X[/spoiler]", '[SPOILER="For the DM"]\nX\n[/SPOILER]', "[spoiler]X[/spoiler]"),
        *(
            "[sblock=Secret]X[/sblock]",
            "[private=Ann]X[/private]",
            "<spoiler>X</spoiler>",
            "[Private to GM: X]",
        ),
        *(
            "<details><summary>GM notes</summary>X</details>",
            "[spoiler=GM][spoiler=More]X[/spoiler][/spoiler]",
        ),
        "[spoiler=GM only]X",
        *("%% X %%", "%%\nX\n%%", "<!-- X -->", "||X||", "|| X ||", '<section class="secret">X</section>'),
    ],
)
def test_every_label_and_mark_works_in_every_game(above, below, typed):
    typed = typed.replace("X", "Owes the guild money")
    for rest in (f"\n{below}", ""):
        assert gm_notes(f"{above}\n{typed}{rest}", above + rest) == ["Owes the guild money"]


@pytest.mark.parametrize(("above", "below"), SHEETS)
def test_a_passage_runs_on_to_the_next_field_or_blank_line(above, below):
    passage = (
        "a spy\nCarries a poisoned dagger\nCarries 3 vials\nHe really has 30 HP.\n- Gear: bomb\n- Liar (6)"
    )
    for rest in (f"\n{below}", "\n\nShe likes to sing."):
        assert gm_notes(f"{above}\nGM notes: {passage}{rest}", above + rest) == [passage]


@pytest.mark.parametrize(
    ("text", "without", "expected"),
    [
        ("Ogre: HD 4, GM notes: shy, sad, HP 20", "Ogre: HD 4, HP 20", ["shy, sad"]),
        ("Rat (HD 1, HP 3, GM notes: shy)", "Rat (HD 1, HP 3)", ["shy"]),
        ("Name\tHD\nRat\t1\n%% shy %%\nBat\t2", "Rat: HD 1\nBat: HD 2", ["shy", ""]),
        ("Ogre: HD 4. Secret: shy\nRat: HD 1", "Ogre: HD 4\nRat: HD 1", ["shy", ""]),
        ("Ogre: HD 4\nRat: HD 1, Secret: shy", "Ogre: HD 4\nRat: HD 1", ["", "shy"]),
        ("Ogre: HD 4, Secret: a\nRat: HD 1, Secret: b", "Ogre: HD 4\nRat: HD 1", ["a", "b"]),
        ("Tam: Chef (4), Spy (3); Secret: shy", "Tam: Chef (4), Spy (3)", ["shy"]),
        ("Ogre\nHD 4\nSecret: shy\nRat\nHD 1", "Ogre\nHD 4\nRat\nHD 1", ["shy", ""]),
        ("Ogre\nHD 4\nGM notes:\n\nRat\nHD 1", "Ogre\nHD 4\n\nRat\nHD 1", ["", ""]),
        ("Secret: shy\n\nOgre\nHD 4", "Ogre\nHD 4", ["shy"]),
        ("Rat\nHD 1\nGear: ring (GM only: bad), axe", "Rat\nHD 1\nGear: ring, axe", ["bad"]),
        ("Rat\nHD 1\nGear:\n- ring\n- Secret: bad\n- axe", "Rat\nHD 1\nGear:\n- ring\n- axe", ["bad"]),
        ("Rat\nHD 1\nNotes: Big. Secret: a spy, level 9", "Rat\nHD 1\nNotes: Big.", ["a spy, level 9"]),
        ("Rat\nHD 1\nNotes: Big ||shy|| and %%sad%% old", "Rat\nHD 1\nNotes: Big and old", ["shy\nsad"]),
        ("Rat\nHD 1\nNotes:\n> Big.\n> Secret: shy", "Rat\nHD 1\nNotes:\n> Big.", ["shy"]),
        ("# Rat\nKind: NPC\nHD: 1\nNotes:\n> Secret: shy", "# Rat\nKind: NPC\nHD: 1", ["shy"]),
        (
            "# Rat\nHD 1\n\n## Secrets\n\nIs shy.\n\nIs sad.\n\n# Bat\nHD 2",
            "# Rat\nHD 1\n\n# Bat\nHD 2",
            ["Is shy.\nIs sad.", ""],
        ),
        (
            '<h2>Rat</h2><p>HD: 1</p><section class="secret"><p>shy</p></section><p>Secret: sad</p>',
            "Rat\nHD: 1",
            ["shy\nsad"],
        ),
        ("|Name|HD|Secret|\n|-|-|-|\n|Rat|1|shy|\n|Bat|2||", "Rat: HD 1\nBat: HD 2", ["shy", ""]),
        ("| Name | HD |\n|-|-|\n| Rat ||shy|| | 1 |", "Rat: HD 1", ["shy"]),
        ("Name\tHD\nRat\t1\nSecret: shy\nBat\t2", "Rat: HD 1\nBat: HD 2", ["shy", ""]),
        ("Name HD Notes Secret\nRat 1 Big shy\nBat 2", "Rat: HD 1\nBat: HD 2", ["Big shy", ""]),
    ],
)
def test_a_passage_goes_to_its_own_character_and_leaves_the_rest(text, without, expected):
    assert gm_notes(text, without) == expected


@pytest.mark.parametrize("passage", ["||shy||", "%%shy%%", "<!-- shy -->"])
def test_a_row_that_ends_in_an_empty_cell_does_not_undo_a_later_passage(passage):
    text = "|Name|HD|Notes|\n|-|-|-|\n|Rat|1||\n\nOgre\nHD 4\nNotes: Big {}and old\n\nCat\nHD 1\n{}"
    assert gm_notes(text.format(f"{passage} ", "||sad||"), text.format("", "")) == ["", "shy", "sad"]


@pytest.mark.parametrize("opening", ["[spoiler]", "[spoiler=My sheet]"])
def test_a_spoiler_that_folds_a_sheet_away_hides_only_the_private_one_inside_it(opening):
    sheet = "Name: Tam\nRoles: Chef (4)\nCredits: 20\n"
    assert gm_notes(f"{opening}\n{sheet}[/spoiler]", sheet) == [""]
    assert gm_notes(f"{opening}\n{sheet}[spoiler=GM]A spy[/spoiler]\n[/spoiler]", sheet) == ["A spy"]


@pytest.mark.parametrize("cell", ["||shy||", "big||shy||", "||shy||big"])
def test_a_spoiler_in_a_compact_tables_cell_is_the_gms(cell):
    text = "|Name|HD|Notes|\n|-|-|-|\n|Rat|1|{}|\n|Cat|2|old|"
    assert gm_notes(text.format(cell), text.format(cell.replace("||shy||", ""))) == ["shy", ""]


@pytest.mark.parametrize("heading", ["GM's notes", "Secret", "gm_notes", "DM Notes", "Notes (GM only)"])
def test_a_column_is_the_gms_whatever_it_holds(heading):
    rows = [[heading, "Who", "Roles"], ["Spy (3)", "Tam", "Chef (4)"], ["Liar (2)", "Total", ""]]
    plain = "Who,Roles\nTam,Chef (4)\nTotal,"
    assert gm_notes("\n".join(map(",".join, rows)), plain, "a.csv") == ["Spy (3)\nLiar (2)"]
    assert gm_notes(workbook(rows), plain, "a.xlsx") == ["Spy (3)\nLiar (2)"]


def test_a_cell_or_a_footer_may_hold_a_passage():
    text = 'Name,HD,Notes\nRat,1,"Big. %%old%%\nSecret: shy\nand sad"\nGM notes:,all lie'
    assert gm_notes(text, "Name,HD,Notes\nRat,1,Big.", "a.csv") == ["old\nshy\nand sad\nall lie"]


def test_foundrys_private_fields_and_secret_sections():
    def actor(secret, system, **more):
        item = {
            "name": "Chef",
            "type": "cliche",
            "system": {"dice": 4, "description": f"<p>Good</p>{secret}"},
        }
        system = {"biography": f"<p>Big</p>{secret}", **system}
        return json.dumps({"name": "Tam", "type": "character", "system": system, "items": [item], **more})

    secret = '<section id="s" class="secret"><section><p>shy</p></section>sad</section>'
    text = actor(secret, {"gmNotes": "<p>old</p>"}, flags={"gm-notes": {"notes": "ill"}})
    assert gm_notes(text, actor("", {})) == ["shy\nsad\nold\nill\nChef: shy\nsad"]


@pytest.mark.parametrize(
    "text",
    [
        "Tam\nSecret Agent (3)\nSecret (2)",
        "Secret\nHD 2",
        "Secret – HD 2",
        "Name: Secret\nHD: 2\nGear:\n- Secret map\n- Secret\n- Private notes",
        "Name: Brakka\nRace: Amazon\nSecret: 35%\nGear: door (secret), axe",
        "Rat\nHD 1\nNotes: She has a secret: cats.",
        "Rat || HD 2 || HP 9",
        "|Name|HP|HD|AP|Notes|\n|-|-|-|-|-|\n|Rat||2||Big|",
        "Name,HD\nSecret,2",
    ],
)
def test_what_is_only_called_secret_is_not_the_gms(text):
    assert [each.gm_notes for each in read(text)] == [""]


def test_a_role_may_be_called_secret():
    assert roles(read("Tam\nSecret Agent (3)\nSecret (2)")[0]) == [("Secret Agent", 3), ("Secret", 2)]


@pytest.mark.parametrize("form", [*MARKUPS, "csv"])
def test_our_own_exports_read_back_unchanged(form):
    (tam,) = read("Name: Tam\nRoles: Chef (4)")
    tam = replace(tam, name="Secret", notes="Secret: cake\n\nGM notes\n%% a %% ||b|| <!-- c -->")
    text = rosters.write(GAMES, [tam]) if form == "csv" else forum_text.sheets(GAMES, [tam], form)
    assert anonymous(read(text)) == anonymous([tam])


def test_a_line_typed_under_our_own_export_is_the_gms():
    text = forum_text.sheets(GAMES, read("Name: Tam\nRoles: Chef (4)\nNotes: Big."), "markdown")
    assert gm_notes(f"{text}GM notes: shy", text) == ["shy"]
