"""Word files through LibreOffice, and quizzes marked by the rules of their formats."""

import base64
import html
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

DATA = Path(__file__).parents[1] / "data" / "worksheets"
ANSWERS = ["SECRET", "86421", "731", "977", "90210"]
# The only shares of a mark, up to a tenth, that Moodle imports without complaint.
GRADES = {0.0} | {round(100 / n, 5) for n in range(1, 11)}


def parse(xml):
    """An XML tree without its namespaces."""
    root = ElementTree.fromstring(xml)
    for node in root.iter():
        node.tag = node.tag.split("}")[-1]
        node.attrib = {name.split("}")[-1]: value for name, value in node.attrib.items()}
    return root


def unzip(path):
    with ZipFile(path) as package:
        return {name: package.read(name) for name in package.namelist()}


@pytest.fixture(scope="module")
def out(hanoi, tmp_path_factory):
    out = tmp_path_factory.mktemp("exports")
    hanoi("worksheet", DATA / "everything.md", "--format", "docx", "--out", out)
    done = hanoi("worksheet", DATA / "marked.md", "--format", "moodle,qti", "--out", out)
    assert "leaves out questions 6, 7, 8" in done.stderr
    return out


def test_a_students_word_file_holds_no_answer(out):
    sheet, key = unzip(out / "everything.docx"), unzip(out / "everything-key.docx")

    def words(parts):
        nodes = list(parse(parts["word/document.xml"]).iter())
        return " ".join(f"{node.text} {node.get('descr')}" for node in nodes)

    for answer in [*ANSWERS, "●", "■"]:
        assert answer in words(key)
        assert answer not in words(sheet)
    assert not any(b"SECRET" in part for part in sheet.values())
    assert len(key.keys() - sheet.keys()) == 1, "only the key has the completed figure"


def test_the_word_package_is_whole(out):
    parts = unzip(out / "everything-key.docx")
    trees = {name: parse(xml) for name, xml in parts.items() if name.endswith((".xml", ".rels"))}
    links = {link.get("Id"): link for link in trees["word/_rels/document.xml.rels"]}
    for link in links.values():
        assert link.get("TargetMode") == "External" or f"word/{link.get('Target')}" in parts
    body = trees["word/document.xml"]
    assert {blip.get("embed") for blip in body.iter("blip")} <= links.keys()
    assert [bool(figure.get("descr")) for figure in body.iter("docPr")] == [True] * 3
    styles = {style.get("styleId") for style in trees["word/styles.xml"].iter("style")}
    assert {node.get("val") for node in body.iter() if node.tag.endswith("Style")} <= styles
    assert all(cell[-1].tag == "p" for cell in body.iter("tc")), "Word refuses any other ending"
    assert {"f", "rad", "nary", "m", "d", "sSup"} <= {node.tag for node in body.iter()}


def test_libreoffice_shows_the_whole_sheet(out):
    office = shutil.which("soffice") or shutil.which("lowriter")
    profile = f"-env:UserInstallation={(out / 'profile').as_uri()}"
    command = [office, profile, "--headless", "--convert-to", "pdf", "everything.docx"]
    subprocess.run(command, cwd=out, check=True, capture_output=True)
    text = subprocess.check_output(["pdftotext", "-layout", out / "everything.pdf", "-"], text=True)
    text = " ".join(text.split())
    for words in ["How <b>plants</b> #grow", "Model 1", "7. Ring the vein", "O(n log n)", "Page 2"]:
        assert words in text
    images = subprocess.check_output(["pdfimages", "-list", out / "everything.pdf"], text=True)
    assert images.count("image") >= 3


def test_a_page_break_after_a_full_word_page_leaves_no_blank_one(hanoi, tmp_path):
    # Lines of text and of handwriting differ in height, so some of these pages are exactly full.
    pages = [
        "Text.\n\n" * texts + f"::: question\nWhy?\n::: answer lines={lines}\nSo.\n:::\n\n"
        for lines in range(20, 25)
        for texts in range(6, 15)
    ]
    activity = tmp_path / "full.md"
    activity.write_text('+++\ntitle = "Full"\n+++\n' + "::: pagebreak\n\n".join(pages))
    hanoi("worksheet", activity, "--format", "docx", "--out", tmp_path)
    office = shutil.which("soffice") or shutil.which("lowriter")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [office, profile, "--headless", "--convert-to", "pdf", "full.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    text = subprocess.check_output(["pdftotext", tmp_path / "full.pdf", "-"], text=True)
    printed = text.split("\f")[:-1]
    assert len(printed) > len(pages)
    assert [page for page in printed if "Text." not in page and "Why?" not in page] == []


def moodle_questions(path):
    return [node for node in parse(path.read_bytes()) if node.get("type") != "category"]


def test_moodle_gets_each_kind_of_question_with_its_answers_and_feedback(out):
    path = out / "marked-moodle.xml"
    category = parse(path.read_bytes()).findtext("question/category/text")
    assert category == "$course$/top/Input//output & <more>"
    one, several, number, count, blanks = questions = moodle_questions(path)
    kinds = ["multichoice", "multichoice", "numerical", "shortanswer", "cloze"]
    assert [question.get("type") for question in questions] == kinds

    def shares(question):
        return [float(answer.get("fraction")) for answer in question.iter("answer")]

    assert (shares(one), one.findtext("single"), one.findtext("defaultgrade")) == (
        [0, 100, 0],
        "true",
        "3",
    )
    assert "not steady" in one.findtext("answer/feedback/text")
    assert shares(several) == [33.33333, -50, 33.33333, 33.33333, -50]
    assert {abs(share) for share in shares(several)} <= GRADES
    assert [number.findtext(f"answer/{tag}") for tag in ["text", "tolerance"]] == ["0.3", "0.1"]
    assert "from the stalk" in number.findtext("generalfeedback/text")
    accepted = [answer.findtext("text") for answer in count.iter("answer")]
    assert accepted == [str(2**64 - 1), f"{2**64 - 1:,}"]

    fields = re.findall(r"\{1:([A-Z]+):=(.*?)\}", blanks.findtext("questiontext/text"))
    assert [kind for kind, _ in fields] == ["NUMERICAL", "SHORTANSWER", "SHORTANSWER"]
    answers = [[html.unescape(one) for one in text.split("~=")] for _, text in fields]
    assert answers[:2] == [["1023:0"], [r"x\*{y}#~<z>"]]
    assert answers[2][:4] == ["A→C", "A->C", "A to C", "AC"]


def test_each_moodle_question_carries_its_model_with_figures_and_maths(out):
    for question in moodle_questions(out / "marked-moodle.xml"):
        text = question.findtext("questiontext/text")
        assert r"\( v &lt; 2^n \)" in text
        assert 'alt="A leaf with one vein"' in text
        for holder in [node for node in question.iter() if node.find("text") is not None]:
            files = {file.get("name"): file.text for file in holder.findall("file")}
            used = re.findall(r'src="@@PLUGINFILE@@/(.*?)"', holder.findtext("text"))
            assert sorted(used) == sorted(files)
            assert all(base64.b64decode(data).startswith(b"\x89PNG") for data in files.values())


def qti(path):
    parts = unzip(path)
    manifest = parse(parts["imsmanifest.xml"])
    assert {file.get("href") for file in manifest.iter("file")} == parts.keys() - {
        "imsmanifest.xml"
    }
    quiz = manifest.find("resources/resource[@type='imsqti_xmlv1p2']/file").get("href")
    return parse(parts[quiz]), parts


def mark(item, **responses):
    """The score and the feedback that QTI's response processing gives."""

    def holds(test):
        given = responses.get(test.get("respident"), "").split("|")
        return {
            "other": lambda: True,
            "varequal": lambda: test.text in given,
            "vargte": lambda: float(given[0]) >= float(test.text),
            "varlte": lambda: float(given[0]) <= float(test.text),
            "not": lambda: not holds(test[0]),
            "and": lambda: all(map(holds, test)),
        }.get(test.tag, lambda: any(map(holds, test)))()

    score, said = 0.0, ""
    for rule in filter(lambda rule: holds(rule.find("conditionvar")), item.iter("respcondition")):
        score += float(rule.findtext("setvar", "0"))
        for link in rule.iter("displayfeedback"):
            said += item.findtext(f"itemfeedback[@ident='{link.get('linkrefid')}']//mattext")
        if rule.get("continue") == "No":
            break
    return round(score), said


def labels(item, *texts):
    def is_wanted(label):
        return re.sub(r"</?(div|p)>", "", label.findtext(".//mattext")) in texts

    return "|".join(label.get("ident") for label in filter(is_wanted, item.iter("response_label")))


def test_canvas_marks_right_answers_right_and_wrong_ones_wrong(out):
    quiz, _ = qti(out / "marked-qti.zip")
    one, several, number, count, blanks = items = list(quiz.iter("item"))
    kinds = "multiple_choice multiple_answers numerical short_answer fill_in_multiple_blanks"
    assert [item.findtext(".//fieldentry") for item in items] == [
        f"{kind}_question" for kind in kinds.split()
    ]
    assert mark(one, response1=labels(one, "Day 29")) == (100, "")
    score, said = mark(one, response1=labels(one, "Day 15"))
    assert (score, "not steady" in said) == (0, True)
    assert mark(several, response1=labels(several, "Moss", "Fern", "Pine"))[0] == 100
    assert mark(several, response1=labels(several, "Moss", "Fern", "Pine", "Coral"))[0] == 0
    scores = [mark(number, response1=value)[0] for value in ["0.19", "0.2", "0.4", "0.41"]]
    assert scores == [0, 100, 100, 0]
    assert "from the stalk" in mark(number, response1="0.3")[1]
    assert [mark(count, response1=str(2**64 - n))[0] for n in [1, 2]] == [100, 0]
    typed = ["1023", "x*{y}#~<z>", "A→C"]
    responses = {f"response_blank{n}": labels(blanks, text) for n, text in enumerate(typed, 1)}
    assert mark(blanks, **responses)[0] == 100
    stem = blanks.findtext("presentation/material/mattext")
    assert re.findall(r"\[blank\d\]", stem) == ["[blank1]", "[blank2]", "[blank3]"]
    assert "023" not in stem


def test_canvas_finds_every_figure_and_formula(out):
    quiz, parts = qti(out / "marked-qti.zip")
    text = "".join(node.text for node in quiz.iter("mattext"))
    sources = set(map(html.unescape, re.findall(r'src="(.*?)"', text)))
    formulas = {unquote(unquote(source)) for source in sources - parts.keys()}
    assert formulas == {"/equation_images/v < 2^n?scale=1"}
    assert len(sources & parts.keys()) == 2


def test_variants_become_pools_from_which_a_quiz_draws_one(hanoi, tmp_path):
    hanoi("worksheet", DATA / "sums.md", "--variants", 4, "--format", "moodle,qti", "-o", tmp_path)
    assert not (tmp_path / "sheets").exists()
    quiz, _ = qti(tmp_path / "keys" / "sums-qti.zip")
    pool = quiz.find("assessment/section/section")
    assert pool.findtext(".//selection_number") == "1"
    questions = moodle_questions(tmp_path / "keys" / "sums-moodle.xml")
    assert len({question.findtext("name/text") for question in questions}) == 4
    for item, question in zip(pool.iter("item"), questions, strict=True):
        total = str(sum(map(int, re.findall(r"\d+", question.findtext("questiontext/text")))))
        assert question.findtext("answer/text") == total
        assert mark(item, response1=total)[0] == 100


def test_an_activity_with_nothing_to_mark_makes_no_quiz(hanoi, tmp_path):
    (tmp_path / "a.md").write_text("+++\ntitle = 'A'\n+++\nText.\n")
    done = hanoi("worksheet", "a.md", "--format", "qti", cwd=tmp_path, status=2)
    assert "no question that a machine can mark" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.md"]


def test_every_built_in_activity_exports(hanoi, tmp_path):
    for line in hanoi("worksheet", "--list").stdout.splitlines():
        hanoi("worksheet", line.split()[0], "--format", "docx", "--out", tmp_path)
    for name in ["recursive-strategy", "homework", "quiz"]:
        hanoi("worksheet", name, "--format", "moodle,qti", "--out", tmp_path)
        items = list(qti(tmp_path / f"{name}-qti.zip")[0].iter("item"))
        assert len(items) == len(moodle_questions(tmp_path / f"{name}-moodle.xml")) > 0
        # Canvas drops the text of a longer question.
        assert all(len(item.findtext("presentation/material/mattext")) < 16000 for item in items)
    for file in tmp_path.glob("*.docx"):
        assert parse(unzip(file)["word/document.xml"]).find("body/p") is not None
