"""The PDFs of a class set, read back by Poppler and veraPDF."""

import csv
import os
import re
import subprocess
from pathlib import Path

import pytest

DATA = Path(__file__).parents[1] / "data"
SUMS = DATA / "worksheets" / "sums.md"
NAMES = ["山田太郎", "محمد علي", "Ольга Петрова", "#pagebreak() *Lee* $x$", "प्रिया", "김민준"]
# One page or two or three, with a table, a link and a picture, whose tags the copier's file keeps.
UNEVEN = """+++
title = "Uneven (a) & <b>"
kind = "homework"
+++
| Day | Fronds |
|-----|--------|
| 1   | [= "SECRET" | blank =] |

See [the survey](https://example.org/ponds).

![A strip from black to white](shades.png)

[% for page in range(end=pick(name="pages", from=[0, 1, 2])) %]
::: pagebreak

More.
[% endfor %]
"""


def poppler(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    # Poppler knows only one of the two forms that the standard gives a cell's border, and
    # misreads the flag `Suspects`.
    assert [
        line
        for line in done.stderr.splitlines()
        if "Suspects" not in line and "Attribute Border" not in line
    ] == []
    return done.stdout


def pages(pdf):
    return poppler("pdftotext", "-layout", pdf, "-").split("\f")[:-1]


def index(out):
    with (out / "index.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def out(hanoi, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "uneven.md").write_text(UNEVEN)
    (folder / "shades.png").write_bytes((DATA / "worksheets" / "shades.png").read_bytes())
    (folder / "class.txt").write_text("\n".join(NAMES), encoding="utf-8")
    hanoi("worksheet", "uneven.md", "--roster", "class.txt", "--out", "out", cwd=folder)
    return folder / "out"


def test_names_in_any_script_are_printed_as_text(out):
    for row, name in zip(index(out), NAMES, strict=True):
        # Poppler gives right-to-left and reordered letters in the order in which they are drawn.
        letters = set(name)
        assert letters <= set(pages(out / row["sheet"])[0]), name
    assert NAMES[3] in pages(out / index(out)[3]["sheet"])[0]
    for row, font in [(0, "CJK"), (1, "Arabic"), (4, "Devanagari")]:
        assert font in poppler("pdffonts", out / index(out)[row]["sheet"])
    assert "Noto" not in poppler("pdffonts", out / index(out)[2]["sheet"])


@pytest.mark.parametrize(
    ("column", "whole"), [("sheet", "uneven-copier.pdf"), ("key", "keys/uneven-all-keys.pdf")]
)
def test_each_packet_starts_on_a_new_leaf(out, column, whole):
    packets = [pages(out / row[column]) for row in index(out)]
    assert {len(packet) % 2 for packet in packets} == {0, 1}
    expected = [page for packet in packets for page in packet + [""] * (len(packet) % 2)]
    assert pages(out / whole) == expected
    assert ("SECRET" in "".join(expected)) == (column == "key")


def test_the_copier_file_looks_and_reads_like_its_parts(out):
    def picture(pdf, page):
        command = ["pdftoppm", "-r", "40", "-f", str(page), "-l", str(page), pdf]
        return subprocess.check_output(command)

    def tags(pdf, depth):
        lines = re.sub(r"<\d{5}U", "<U", poppler("pdfinfo", "-struct-text", pdf)).splitlines()
        inner = [line[2 * depth :] for line in lines if line.startswith("  " * depth)]
        # Objects have new numbers there, and attributes a new order.
        return [line for line in inner if not re.match(r" *(/|Object )", line)]

    sheets, copier = [out / row["sheet"] for row in index(out)], out / "uneven-copier.pdf"
    last = sum(len(pages(sheet)) + len(pages(sheet)) % 2 for sheet in sheets[:-1]) + 1
    assert picture(copier, last) == picture(sheets[-1], 1)
    assert tags(copier, 2) == [line for sheet in sheets for line in tags(sheet, 1)]


def test_the_joined_files_and_system_fonts_pass_pdf_ua(out):
    files = [out / "uneven-copier.pdf", out / "keys" / "uneven-all-keys.pdf"]
    command = ["verapdf", "--flavour", "ua1", "--format", "text", "--verbose", *files]
    report = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert report.count("PASS ") == 2, report


def test_the_same_class_gives_the_same_bytes_on_any_number_of_cores(hanoi, tmp_path):
    for cores in "13":
        env = {**os.environ, "RAYON_NUM_THREADS": cores}
        hanoi("worksheet", SUMS, "--variants", 3, "--out", tmp_path / cores, env=env)
    files = [path.relative_to(tmp_path / "1") for path in (tmp_path / "1").rglob("*.*")]
    assert len(files) == 12
    for file in files:
        assert (tmp_path / "1" / file).read_bytes() == (tmp_path / "3" / file).read_bytes()


def test_an_activitys_own_text_and_drawings_use_system_fonts(hanoi, tmp_path):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30">'
    (tmp_path / "a.svg").write_text(drawing + '<text y="20">שלום</text></svg>', encoding="utf-8")
    text = (
        "+++\ntitle = 'ハノイの塔'\nlanguage = 'ja'\n+++\n円盤を**動かす**。\n\n![Peace](a.svg)\n"
    )
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    hanoi("worksheet", "a.md", cwd=tmp_path)
    page = pages(tmp_path / "a.pdf")[0]
    assert "ハノイの塔" in page
    assert "円盤を動かす。" in page
    assert "ש" in page


def test_a_missing_font_is_an_error_that_names_the_student_and_the_remedy(hanoi, tmp_path):
    # Unicode has given this code point to no character, so no font has it.
    (tmp_path / "class.txt").write_text("Sam Lee\nAl \U000d1234\n", encoding="utf-8")
    done = hanoi("worksheet", SUMS, "--roster", "class.txt", "-o", "out", cwd=tmp_path, status=2)
    for words in ["class.txt:2", "U+D1234", "install a font"]:
        assert words in done.stderr
    assert not (tmp_path / "out").exists()

    (tmp_path / "a.md").write_text("+++\ntitle = 'A'\n+++\n\n\U000d1234\n", encoding="utf-8")
    assert "a.md:5: no font" in hanoi("worksheet", "a.md", cwd=tmp_path, status=2).stderr


def test_a_block_is_not_reused_for_one_with_another_picture(hanoi, tmp_path):
    for width in "123":
        svg = '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="30">'
        (tmp_path / f"{width}.svg").write_text(f'{svg}<text y="20">shape{width}</text></svg>')
    (tmp_path / "a.md").write_text(
        "+++\ntitle = 'A'\n+++\n[% set n = pick(name='n', from=[1, 2, 3]) %]\n"
        "::: question\nDraw it.\n::: answer\n![A shape]([= n =].svg)\n:::\n"
    )
    hanoi("worksheet", "a.md", "--variants", 3, cwd=tmp_path)
    text = "".join(pages(tmp_path / "keys" / "a-all-keys.pdf"))
    assert sorted(re.findall(r"shape(\d)", text)) == ["1", "2", "3"]
