"""A teacher who runs `hanoi grade`, and the files that students hand in."""

import csv
import json
from pathlib import Path

import sites

ROOT = Path(__file__).resolve().parents[2]


class Teacher:
    def __init__(self, hanoi, folder):
        self.hanoi = hanoi
        self.folder = folder
        self.names = []
        (folder / "in").mkdir()

    def hand_in(self, file, content, name=None):
        """Adds a student with one file, and gives the name. Anything but text is saved as JSON."""
        name = name or f"Ann No{len(self.names)}"
        if name not in self.names:
            self.names.append(name)
        text = content if isinstance(content, str) else json.dumps(content)
        (self.folder / "in" / f"{1000 + self.names.index(name)}_{file}").write_text(text)
        return name

    def grade(self, *flags):
        with (self.folder / "class.csv").open("w", newline="") as file:
            rows = [(name, 1000 + place) for place, name in enumerate(self.names)]
            csv.writer(file).writerows([("name", "id"), *rows])
        command = ["grade", "in", "--roster", "class.csv", "--out", "out", *flags]
        return self.hanoi(*command, cwd=self.folder).stdout

    def rows(self, table):
        with (self.folder / f"out/{table}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def marks(self):
        return {row["name"]: row for row in self.rows("marks")}

    def items(self):
        """Each row of questions.csv, by the student's name and the item."""
        return {(row["name"], row["item"]): row for row in self.rows("questions")}

    def page(self, name):
        return self.folder / "out" / self.marks()[name]["feedback"]


def notebook(path):
    return json.loads((ROOT / path).read_text())


def cell(book, id):
    return next(cell for cell in book["cells"] if cell["id"] == id)


def new_cell(text, kind="code"):
    return {"cell_type": kind, "id": f"own-{abs(hash(text))}", "metadata": {}, "source": text}


def solved(lesson):
    """The student's notebook, with the instructor's answers typed into its exercises."""
    book = notebook(f"notebooks/{lesson}.ipynb")
    for answer in notebook(f"notebooks/instructor/{lesson}-instructor.ipynb")["cells"]:
        if answer["id"].startswith("exercise-"):
            cell(book, answer["id"])["source"] = "".join(answer["source"])
    return book


def site_work(lesson, **changes):
    """What "Download my work" makes. Each verdict says "passed", whatever the answer."""
    texts = {it.id: it.text for it in sites.solutions(lesson)}
    texts |= {id.replace("_", "-"): text for id, text in changes.items()}
    boxes = {id: {"text": text, "verdict": "passed"} for id, text in texts.items()}
    return {"kind": "hanoi-lab-work", "format": 1, "name": "", "lessons": {lesson: boxes}}
