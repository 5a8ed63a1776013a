"""A teacher on the pages, through Flask's test client."""

from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser

from tests.moodle_sites.stand_in_pages import launch_address
from tests.running import SECRET


class Visitor:
    def __init__(self, app, site, teacher, scope):
        self.client, self.teacher, self.home = app.test_client(), teacher, f"/{scope}/"
        self.launch = launch_address(site.url, "http://localhost", SECRET, teacher, scope)
        self._show(self.client.get(self.launch))
        self.token = self.page.css_first("[name=form_token]")

    def get(self, path=""):
        return self._show(self.client.get(urljoin(self.home, path)))

    def post(self, path, **form):
        form = {"form_token": self.token.attributes["value"]} | form
        return self._show(self.client.post(self.home + path, data=form))

    def follow(self, text):
        link = next(one for one in self.page.css("a") if one.text().strip().startswith(text))
        return self.get(urljoin(self.path, link.attributes["href"]))

    def press(self, text, **typed):
        button = next(one for one in self.page.css("button") if one.text().startswith(text))
        form = button.parent
        while form.tag != "form":
            form = form.parent
        inputs = [*form.css("input[type=hidden]"), *[button] * ("name" in button.attributes)]
        fields = {one.attributes["name"]: one.attributes["value"] or "" for one in inputs} | typed
        address = urljoin(self.path, form.attributes.get("action", ""))
        return self._show(self.client.post(address, data=fields))

    def texts(self, selector):
        return [" ".join(one.text().split()) for one in self.page.css(selector)]

    def _show(self, response):
        if response.location:  # relative, which the client cannot follow
            return self.get(urljoin(response.request.path, response.location))
        self.status, self.path = response.status_code, response.request.path
        self.response, self.page = response, LexborHTMLParser(response.text)
        self.text = " ".join(self.page.body.text().split())
        return self
