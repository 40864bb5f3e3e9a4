"""Two ways to use the marking page: its requests in this process, and a TA in a browser."""

from autograder.gradebook.store import Store
from autograder.marking.app import make_app
from autograder.marking.fixes import Fixes
from autograder.marking.queue import Queue


class Requests:
    def __init__(self, out):
        self.queue = Queue(Store(out))
        self.fixes = Fixes(self.queue.store)
        self.queue.renew()
        self.client = make_app(self.queue, self.fixes).test_client()

    def rows(self):
        self.queue.renew()
        return {row["label"]: row for row in self.client.get("/queue").json["rows"]}

    def path(self, label, rest=""):
        return f"/students/{self.rows()[label]['id']}{rest}"

    def view(self, label):
        reply = self.client.get(self.path(label))
        assert reply.status_code == 200, reply.text
        return reply.json

    def post(self, label, what, status=200, **body):
        reply = self.client.post(self.path(label, f"/{what}"), json=body)
        assert reply.status_code == status, reply.text
        return reply.json

    def save(self, label, item, points, comment="", status=200, view=None):
        view = view or self.view(label)
        change = {"item": item, "new": [points, comment], "seen": view["marks"].get(item, [])}
        return self.post(label, "marks", status, work=view["work"], **change)


class TA:
    def __init__(self, page, address):
        self.page = page
        page.set_default_timeout(60_000)
        page.goto(address)
        self.wait_for("#form:not([inert])")

    def wait_for(self, selector, text=None):
        self.page.locator(selector, has_text=text).first.wait_for()

    def sees(self, name):
        self.wait_for("#name", name)
        self.wait_for("#form:not([inert])")

    def open(self, name):
        self.page.locator("#queue a", has_text=name).click()
        self.sees(name)

    def box(self, item, which):
        return self.page.locator(f'[data-item="{item}"] {which}')

    def type(self, item, points, comment=None, then="Saved"):
        if not self.box(item, "textarea").is_visible():
            self.page.click(f'[data-row="{item}"] summary')
        for which, text in (("input", points), ("textarea", comment)):
            if text is not None:
                self.box(item, which).fill(str(text))
        if then:
            self.wait_for(f'[data-item="{item}"][data-state="{then.lower()}"]')

    def has_total(self, total):
        self.wait_for(f'#total:text-is("{total}")')

    def totals(self):
        lines = self.page.locator("#queue a").all()
        return {a.locator("span").inner_text(): a.locator("b").inner_text() for a in lines}
