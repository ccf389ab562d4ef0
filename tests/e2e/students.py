"""A student at a lesson in JupyterLab, who has only a mouse and a keyboard."""

import re

import nbformat
from playwright.sync_api import expect

WAIT = 60_000
LAPTOP = {"width": 1366, "height": 650}


class Student:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(WAIT)
        # The newest: those in the tabs behind it stay in the page.
        self.notebook = page.locator(".jp-NotebookPanel").last
        self.cells = self.notebook.locator(".jp-Cell")

    def cell(self, text):
        """The first cell for typing in that holds `text`, wherever later typing leaves it."""
        found = self.notebook.locator(".jp-CodeCell, .jp-RawCell").filter(has_text=text).first
        return self.cells.nth(int(found.get_attribute("data-windowed-list-index")))

    def click_into(self, cell):
        cell.locator(".cm-line").last.click()

    def run(self, cell):
        """Presses Shift+Enter in a cell, and returns its output when it has run."""
        prompt = cell.locator(".jp-InputPrompt")
        before = prompt.text_content()
        self.page.keyboard.press("Shift+Enter")
        expect(prompt).not_to_have_text(before, timeout=WAIT)
        expect(prompt).to_have_text(re.compile(r"\[\d+\]"), timeout=WAIT)
        return cell.locator(".jp-OutputArea")

    def just_run(self, cell):
        self.click_into(cell)
        return self.run(cell)

    def answer(self, cell, text):
        """Types after the label, in place of any earlier answer."""
        self.click_into(cell)
        keys = self.page.keyboard
        keys.press("Control+End")
        for _ in cell.locator(".cm-content").text_content().split("): ", 1)[1]:
            keys.press("Backspace")
        keys.type(text)
        return self.run(cell)

    def rewrite(self, cell, code):
        """Selects the whole cell, label and all, and types over it."""
        self.click_into(cell)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type("\n".join(line.strip() for line in code.splitlines()))
        return self.run(cell)

    def sees(self, element):
        """Insists that all of an element is in view, without scrolling to it."""
        expect(element).to_be_in_viewport(ratio=0.99, timeout=WAIT)

    def save(self, path):
        """Saves the notebook, which is at `path`, and returns what is then in the file."""
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and path.name in reply.url
        ):
            self.page.keyboard.press("Control+s")
        return nbformat.read(path, 4)
