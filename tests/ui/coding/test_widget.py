"""The panels of "Code the rules", and what they store."""

import pytest

from tests.lessons.coding_reader import code_cells, reader
from tests.ui.user import deliver, opened, text_of, use
from upstairs.lessons.coding.hints import GUIDANCE, solved_cell
from upstairs.lessons.coding.steps import STEPS
from upstairs.storage.progress import Progress
from upstairs.ui import Page
from upstairs.ui.pages import Checker

WALKS = STEPS[0]
ONLY_RIGHT = "def walks(field): return {at(column(field) + 1, floor(field)), 'c1'} - {None, 'b1'}"


def checker(page):
    return Checker(page, seed=1)


def walks(code=""):
    return reader(code)["walks"]


def test_the_notebook_has_an_unwritten_cell_for_each_step_that_its_solution_fits():
    cells = [cell for cell in code_cells() if "\ncheck(" in cell]
    for step, cell in zip(STEPS, cells, strict=True):
        own, solved = cell.splitlines(), solved_cell(step.function).splitlines()
        assert (own[0], own[-1]) == (solved[0], solved[-1])
        page = opened()
        assert "Your turn." in checker(page)(reader(cell.rpartition("\n")[0])[step.function]).html
        assert page.store.entries == {}


def test_a_reader_who_takes_every_solution_passes_each_check_and_gets_to_the_end(capsys):
    page = opened()
    names = {"check": checker(page)}
    for cell in code_cells()[1:]:
        if "\ncheck(" in cell:
            exec(cell.replace("\ncheck(", "\npanel = check("), names)
            use(names["panel"], "ShowSolution")
            cell = solved_cell(names["panel"].session.step.function)
            assert cell.splitlines()[0] in names["panel"].html
        exec(cell, names)
    assert [page.store.get(f"task:{step.id}") for step in STEPS] == ["1"] * 7
    printed = capsys.readouterr().out
    assert "35/216" in printed
    assert "a11 26 1\nc12 24 2/3\ne10 28 0\ne12 22 0\n" in printed
    assert "again" not in printed
    # The examples that the text gives.
    assert eval('walks("c4"), climbs(tower, "b2")', names) == ({"b4", "d4"}, {"a1", "c3"})
    assert eval("str(odds(is_double, 2)), str(trap_chance(cornered, 1))", names) == ("1/6", "2/3")


@pytest.mark.parametrize(("hints", "stars"), [(0, 3), (1, 3), (2, 2)])
def test_tries_and_the_first_hint_are_free_and_a_reload_hides_no_hint(hints, stars):
    page = opened()
    panel = checker(page)(walks(ONLY_RIGHT))
    for _hint in range(hints):
        use(panel, "Hint")
    assert text_of(panel.html).count("of 2.") == hints
    assert "def walks" not in panel.html
    page = opened(stored=page.store.entries)
    checker(page)(walks())
    assert Progress(page.store).stars(WALKS) == stars
    assert Progress(page.store).attempt(WALKS)[:2] == (1, hints)


def test_a_result_from_before_the_browser_reported_in_is_stored_with_the_hints_that_it_knows_of():
    page = Page()
    panel = checker(page)(walks())
    deliver(page, "open", form={"at:code-walks:code-walks": "code-walks|0|2"})
    assert page.store.get("task:code-walks") == "2"
    assert "2 of 3 stars" in panel.html


def test_a_none_from_beyond_the_wall_is_named():
    code = "def walks(field): return {at(column(field) + side, floor(field)) for side in (-1, 1)}"
    assert "Your answer has None in it." in text_of(checker(opened())(walks(code)).html)


def test_a_miss_shows_the_call_the_fields_on_a_board_and_the_rule():
    panel = checker(opened())(walks(ONLY_RIGHT))
    assert 'walks("a1")' in text_of(panel.html)
    assert 'Missing (marked ?) {"b1"} Too many (marked ×) {"c1"}' in text_of(panel.html)
    assert "In question: b1." in panel.html
    assert "rules.ipynb#Rule-walk" in panel.html
    assert 'src="data:image/png' in panel._repr_mimebundle_()[0]["text/html"]


@pytest.mark.parametrize(
    ("code", "says"),
    [
        (
            "def walks(field): print('<b>seen'); raise KeyError('<b>x')",
            "KeyError: '<b>x' In walks It printed <b>seen",
        ),
        ("def walks(field): return walks(field)", "It keeps calling itself."),
        ("def walks(field): field.upper()", "Is a return missing?"),
        ("def walks(field): return {'<b>'}", "The tower has no field '<b>'."),
        ("def walks(field): return {me(position) for _ in field}", "uses the variable position"),
        ("def walks(field, seen=[]): seen.append(field); return seen", "is made only once"),
    ],
)
def test_it_says_what_went_wrong_and_the_readers_text_stays_text(code, says):
    html = checker(opened())(walks(code)).html
    assert says in text_of(html)
    assert "<b>" not in html


def test_a_step_that_builds_on_an_unfinished_one_says_so_and_counts_no_slip(capsys):
    page, names = opened(), reader("def rides(position, field): ...")
    check = checker(page)
    panels = [check(names[function]) for function in (*GUIDANCE["reach"].builds_on, "reach")]
    assert "This step builds on rides , which has not passed" in text_of(panels[-1].html)
    assert Progress(page.store).attempt(STEPS[3]).slips == 0
    assert check.passed(names["walks"])
    assert not check.passed(names["reach"], walks())
    assert capsys.readouterr().out == "Run this cell again when you have finished reach and walks.\n"


def test_anything_but_a_steps_function_is_refused():
    with pytest.raises(ValueError, match="without calling it"):
        checker(opened())({"b4", "d4"})
