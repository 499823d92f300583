"""A visitor without a browser: cookies, and nothing else."""

import json
import re
from http.cookiejar import CookieJar
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener


class Answer(NamedTuple):
    status: int
    url: str
    headers: dict
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def heading(self):
        return re.search("<h1>(.*?)</h1>", self.text)[1]

    @property
    def config(self):
        return json.loads(re.search(r'(?s)id="jupyter-config-data".*?>(.*?)</script>', self.text)[1])


class Client:
    def __init__(self, url):
        self.url = url
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def ask(self, path, form=None, **headers):
        """A GET, or with a form a POST. Redirects are followed."""
        data = None if form is None else urlencode(form).encode()
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        try:
            answer = self._opener.open(Request(self.url + path, data, headers), timeout=60)
        except HTTPError as error:
            answer = error
        with answer:
            return Answer(answer.status, answer.url.removeprefix(self.url), answer.headers, answer.read())

    def leave(self, page):
        """End a page's kernel, as its script would."""
        return self.ask(f"/voila/api/shutdown/{page.config['kernelId']}", {"_xsrf": "ab"}, Cookie="_xsrf=ab")
