"""Choosing the language, and what must stay the same in all of them."""

import os
import re
import subprocess
import sys

import pypdfium2
import pytest

from tests.ui.user import User, opened, use
from upstairs import Game, IllegalMove, Layout, bots, i18n
from upstairs.art import export
from upstairs.cli.entry import users_language
from upstairs.engine import links
from upstairs.ui import Play, TowerEditor


def upstairs(*arguments, start=("-m", "upstairs"), **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_"))}
    command = [sys.executable, *start, *arguments]
    environment |= {"PYTHONUTF8": "1", **variables}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
    return done.stdout + done.stderr


def test_a_notebook_user_can_switch_to_and_fro():
    game = Game(Layout.load("headquarters"))
    for language, sentence in (("de", "Agenten starten auf Etage 1"), ("en", "Agents start on floor 1")):
        i18n.set_language(language)
        with pytest.raises(IllegalMove, match=sentence):
            game.play("place a2")


@pytest.mark.parametrize("code", ["fr", "", "../de", None, ["de"]])
def test_an_unknown_language_is_refused_and_the_old_one_stays(code):
    i18n.set_language("de")
    with pytest.raises(ValueError, match="Es gibt: en, de"):
        i18n.set_language(code)
    assert i18n.language() == "de"


def test_numbers_take_the_marks_of_the_language():
    assert (i18n.number(12345.678, 2), i18n.percent(0.4375, 1)) == ("12,345.68", "43.8%")
    i18n.set_language("de")
    assert (i18n.number(12345.678, 2), i18n.percent(0.4375, 1)) == ("12.345,68", "43,8\xa0%")


def test_only_bundled_names_are_shown_translated():
    i18n.set_language("de")
    assert list(map(i18n.shown_name, ["Vault", "Play", "Mine", ""])) == ["Tresor", "Play", "Mine", ""]


def test_printed_cards_are_german():
    i18n.set_language("de")
    pages = pypdfium2.PdfDocument(export.cards_pdf(Layout.load("headquarters"), "a4"))
    text = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert [
        word for word in ("Hauptquartier", "Tresor", "Wächter", "Originalgröße") if word not in text
    ] == []
    assert [word for word in ("Headquarters", "Vault", "?") if word in text] == []


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE@euro", "LC_ALL": ""}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "de_CH"}, "de"),
        ({"LC_ALL": "de_DE.UTF-8", "LANGUAGE": "en:de"}, "en"),
        ({"LANGUAGE": "fr:de:en"}, "de"),
        ({"LANG": "den_CA"}, "en"),
    ],
)
def test_the_locale_is_read_as_gettext_reads_it(variables, language):
    assert users_language(variables) == language


def test_the_command_line_follows_the_locale():
    assert "Es gibt keine Probleme." in upstairs("check", "headquarters", LANG="de_DE.UTF-8")
    words = " ".join(upstairs("--help", LANG="de_DE.UTF-8").split())
    assert "Keinen Browser öffnen." in words
    assert "Diese Hilfe zeigen und beenden." in words
    assert "Show this message and exit." in upstairs("--help", LANG="de_DE.UTF-8", LANGUAGE="en:de")


def test_on_a_german_windows_the_command_line_is_german_unless_a_variable_says_otherwise():
    swiss_windows = (
        "import ctypes; from types import SimpleNamespace as Some; from upstairs.cli.entry import main\n"
        "ctypes.windll = Some(kernel32=Some(GetUserDefaultUILanguage=lambda: 0x0807)); main()"
    )
    words = " ".join(upstairs("--help", start=("-c", swiss_windows)).split())
    assert "Keinen Browser öffnen." in words
    assert "Diese Hilfe zeigen und beenden." in words
    assert "Show this message and exit." in upstairs("--help", start=("-c", swiss_windows), LANGUAGE="en")


def test_json_is_the_same_in_every_language():
    arguments = ("simulate", "headquarters", "--games", "2", "--seed", "1", "--jobs", "1", "--json")
    assert '"Headquarters"' in (german := upstairs(*arguments, LANGUAGE="de"))
    assert german == upstairs(*arguments, LANGUAGE="en")


def stored_things():
    game, bot = Game(Layout.load("headquarters").shuffled(3), seed=3), bots.create("runner", seed=1)
    for _ply in range(12):
        game.roll() if game.phase == "roll" else game.play(bot.choose(game))
    page = opened()
    User(Play(game, page=page))
    editor = TowerEditor(page=page)
    use(editor, "RenameTower", "Mine")
    use(editor, "MirrorCard")
    files = (text.partition('"text"')[2].partition('"saved"')[0] for text in page.store.entries.values())
    kept = sorted(re.sub(r'"used": [0-9.]+', "", text) for text in files)  # The time differs from run to run.
    assert sum("Vault" in text for text in kept) == 2
    return game.dumps(), links.fragment(game), editor.tower.dumps(), kept


def test_games_drafts_and_links_are_the_same_in_every_language():
    english = stored_things()
    i18n.set_language("de")
    assert stored_things() == english
