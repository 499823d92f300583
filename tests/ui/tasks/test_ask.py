"""Questions of one's own, and emphasis and mathematics in a task's sentences."""

import math
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from tests.ui.user import User, opened, parts_of
from upstairs.lessons import Ask, Turn
from upstairs.ui import Exercise

QUARTER = Ask(id="quarter", prompt="How much?", answer=0.25)


def typed(task, text, page=None):
    user = User(Exercise(task, page=page))
    user.send("Answer", text)
    return user


@pytest.mark.parametrize(
    ("answer", "tolerance", "right", "wrong"),
    [
        (
            0.25,
            0,
            ["0.25", "0,25", "1/4", "25%", " 25 % ", ".25", "2 / 8", "+0.250"],
            ["25", "0.2501", "-1/4"],
        ),
        (3, 0, ["3", "3.0", "6/2", "300%"], ["3%", "3.0000000000001", "30"]),
        (-2, 0, ["-2", "−2"], ["2"]),
        (0, 0, ["0", "-0"], ["0.0000000001"]),
        (1296, 0, ["1296", "1,296", "1.296"], ["12.96"]),
        (1 / 6, 0, ["1/6", "6/36"], ["0.17"]),
        (0.1 + 0.2, 0, ["0.3"], ["0.31"]),
        (0.3, 0.1, ["0.2", "0.4"], ["0.19", "0.41"]),
        ("3.141", 0, ["3,141"], ["3141"]),
        ("1/3", "1%", ["33%", "0,34"], ["32%"]),
    ],
)
def test_a_number_may_be_typed_in_many_ways(answer, tolerance, right, wrong):
    task = Ask(prompt="", answer=answer, tolerance=tolerance)
    assert [text for text in (*right, *wrong) if task.accepts(text)] == right


@pytest.mark.parametrize(
    "text", ["", "three", "1/0", "1 1/4", "1e999999", "0|25", "nan", "9" * 5000, "1.2.3"]
)
def test_what_is_no_number_costs_nothing(text):
    user = typed(QUARTER, text)
    assert "Type a number" in user.text
    user.send("Answer", "1/4")
    assert user.widget.stars == [3]


def test_a_wrong_number_costs_a_star_even_after_a_reload():
    typed(QUARTER, "1/3", page := opened())
    user = User(Exercise(QUARTER, page=opened(stored=page.store.entries)))
    assert "The answer is not 1/3." in user.text
    user.press("Try again")
    user.send("Answer", "25%")
    assert user.widget.stars == [2]


@pytest.mark.parametrize(
    "answer", [0, 7, -3, 1296, 0.125, 35 / 216, Fraction(1, 6**9), math.pi, 10**14 + 1, 1e-12]
)
def test_the_hints_close_in_on_a_number_and_the_last_one_can_be_typed(answer):
    user = User(Exercise(Ask(prompt="", answer=answer)))
    user.type("hint")
    low, high = re.search(r"at least (\S+), and less than (\S+)\.", user.text).groups()
    assert float(low.replace(",", "")) <= answer < float(high.replace(",", ""))
    user.type("hint")
    user.type(re.search(r"The answer is: (\S+)", user.text)[1])
    assert user.widget.stars == [1]


def test_a_choice_may_be_a_number_and_may_have_its_own_explanation():
    user = User(Exercise(Ask(prompt="", choices={6: "Count **again**.", 7: ""}, answer="7")))
    user.press("6")
    assert "Count <strong>again</strong>." in user.panel.html
    user.press("Try again")
    user.press("7")
    assert user.widget.stars == [2]


def test_the_board_is_shown_only_with_agents_and_goes_on_after_the_answer():
    moving = Ask(agents=["b1"], before=[Turn(1)], after=["agent 1 c1"], prompt="", answer=1)
    user = User(Exercise(QUARTER, moving))
    assert parts_of(user.widget, style="up-no-board")
    assert user.widget._repr_mimebundle_()["text/html"].count("<img") == 1
    user.press("Task 2")
    assert not parts_of(user.widget, style="up-no-board")
    user.type("1")
    assert [figure.field for figure in user.scene.figures] == ["c1"]


def shown(prompt):
    html = User(Exercise(Ask(prompt=prompt, answer=1))).panel.html
    return re.search(r'class="up-task".*?>(.*?) </p>', html)[1]


@pytest.mark.parametrize(
    ("prompt", "html"),
    [
        (
            "**two** *or* _three_ `a*b*c`",
            "<strong>two</strong> <em>or</em> <em>three</em> <code>a*b*c</code>",
        ),
        ("$4+2$", '<math alttext="4+2"><mrow><mn>4</mn><mo>+</mo><mn>2</mn></mrow></math>'),
        ("$5 or $6, 2 * 3 * 4, max_rounds_left", "$5 or $6, 2 * 3 * 4, max_rounds_left"),
        (r"\*a\* \$b\$", "*a* $b$"),
        ("*<b>* &lt; [a](b) <http://a.b>", "<em>&lt;b&gt;</em> &amp;lt; [a](b) &lt;http://a.b&gt;"),
        (r"$\frac{1}$ $<b>^$", r"<code>$\frac{1}$</code> <code>$&lt;b&gt;^$</code>"),
    ],
)
def test_a_prompt_takes_emphasis_and_mathematics_and_nothing_else(prompt, html):
    assert shown(prompt) == html


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{<img src=x>}",
        r"\text{&lt;img&gt;}",
        r"\href{javascript:f()}{a}",
        r"\style{top:0}{a}",
        'a"><img>',
    ],
)
def test_a_formula_brings_no_tags_links_or_styles_of_its_own(latex):
    html = shown(f"${latex}$")
    assert all(tag == "code" or tag.startswith("m") for tag in re.findall(r"<(\w+)", html))
    assert set(re.findall(r' (\w+)="', html)) <= {"alttext"}


def test_a_formula_is_put_on_one_line_for_a_buttons_name_and_a_saved_notebook():
    task = Ask(prompt=r"Is it $\frac{a+1}{6^2}$?", choices=[r"$\frac16$", "No"], answer="No")
    user = User(Exercise(task))
    assert 'aria-label="1/6"' in user.panel.html
    assert "Is it (a+1)/(6^2)?" in user.widget._repr_mimebundle_()["text/html"]
    user.type("1/6")
    assert "Not quite." in user.text


def test_plain_sentences_load_no_library_for_markup():
    code = """import sys; from upstairs.ui import LessonPage; LessonPage("lifts").tasks("lifts-ride")
print({"mistune", "latex2mathml", "nbconvert"} & {*sys.modules})"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
