"""Pupils and teachers at imitated browsers. The tests and the benchmark use them."""

import asyncio
import re
from functools import partial
from html import unescape

from tests.storage.browser import Browser
from tests.ui.reloading import PageTab
from tests.ui.user import User, text_of, use
from upstairs.lessons import course
from upstairs.ui import Exercise
from upstairs.ui.pages import Classroom

TASKS = {task.id: task for name in ("tower", "lifts") for task in course.lesson(name).tasks}


def in_kernel(action):
    """Do something on an event loop, and wait for the work that it begins in the background."""

    async def run():
        action()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.gather(*others)

    asyncio.run(run())


class Person:
    """One tab, which begins on the class page."""

    def __init__(self, fragment="", browser=None):
        self.browser = browser or Browser()
        self.tab = PageTab(self.browser, self._class_page, fragment)

    def _class_page(self, page):
        page.store.play_page = "http://192.0.2.1:8866/voila/render/play.ipynb"
        self.page, self.files = Classroom(page), []
        self.page.send = lambda message, buffers=None: self.files.extend(buffers or ())
        return self.page

    def open(self, fragment=""):
        self.tab.load(fragment, self._class_page)
        return self

    @property
    def text(self):
        return text_of(self.page.html)

    def press(self, *labels):
        for label in labels:
            [button] = [one for one in self.page.controls.buttons if one.words == label]
            use(self.page, button.action, button.value)
        return self

    def name(self, name):
        use(self.page, "GiveName", name)
        return self

    def link(self, kind):
        return unescape(re.search(f'"[^"]*#({kind}=[^"]*)"', self.page.html)[1])

    def exercise(self, task):
        return User(self.tab.load(show=lambda page: Exercise(TASKS.get(task, task), page=page)))

    def work(self, task, *steps):
        """Each step is a field to click, or a button's label."""
        user = self.exercise(task)
        for step in steps:
            act = (
                user.click if re.fullmatch(r"[a-l]\d+", step) else user.send if step == "Hint" else user.press
            )
            in_kernel(partial(act, step))
        return self

    def open_class(self, *lessons, title="7b"):
        """Gives the invitation's fragment."""
        self.press("Open a class")
        use(self.page, "OpenClass", form={"title": title} | {f"lesson-{name}": "on" for name in lessons})
        return self.link("class")

    def poll(self):
        teaching = self.page.session.teacher
        if teaching.look_for_news():
            teaching.catch_up()
        return self

    @property
    def rows(self):
        """The table's rows by name, each as the text of its cells."""
        rows = re.findall("<tr.*?</tr>", self.page.html.partition("<tbody>")[2])
        cells = [list(map(text_of, re.findall("<t[hd].*?</t[hd]>", row))) for row in rows]
        return {name: rest for name, *rest in cells}
