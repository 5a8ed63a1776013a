import docx
import matplotlib
import pptx
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from tests.questions.lesson import LESSON
from worker.questions.material import read_material

SENTENCE = "A levee is a raised bank of coarse material that builds up beside the channel."
WRAPPED = SENTENCE.replace("levee ", "**levee**\n")
BOLD = SENTENCE.replace("levee", "<b>levee</b>")


def read(path):
    (document,) = read_material([path]).documents
    return [(block.role.name[0], block.text, block.page) for block in document.blocks]


def write_pdf(path, pages):
    """Each line is its height on the page, its text, and how to set it."""
    with PdfPages(path) as pdf:
        for lines in pages:
            page = Figure((8, 11))
            for height, text, style in lines:
                page.text(0.1, height, text, **style)
            pdf.savefig(page)
    return path


def test_markdown_loses_its_code_captions_and_licence():
    text = " ".join(text for _, text, _ in read(LESSON))
    assert "A tributary is a smaller stream" in text
    assert not any(clutter in text for clutter in ("discharge", "cross-section", "GPL"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.md",
            f"\ufeff---\r\ntitle: x\r\n---\r\n# Banks\r\n\r\n{WRAPPED}",
        ),
        ("a.txt", f"Banks\n=====\n\n      {SENTENCE}"),
        (
            "a.html",
            f"<nav>Home</nav><h1>Banks</h1><div>{BOLD}</div><pre>x</pre>",
        ),
    ],
)
def test_text_formats_read_alike(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read(tmp_path / name) == [("H", "Banks", None), ("P", SENTENCE, None)]


def test_docx_keeps_headings_and_drops_captions_and_code(tmp_path):
    document = docx.Document()
    document.add_heading("Banks")
    document.add_paragraph(SENTENCE)
    document.add_paragraph("The Nile in flood", style="Caption")
    document.add_paragraph().add_run("flow it").font.name = "Consolas"
    document.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx") == [("H", "Banks", None), ("P", SENTENCE, None)]


def test_pptx_keeps_slide_numbers_and_notes(tmp_path):
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[6])
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Banks", SENTENCE
    slide.notes_slide.notes_text_frame.text = "It is natural."
    deck.save(tmp_path / "a.pptx")
    expected = [("H", "Banks"), ("I", SENTENCE), ("P", "It is natural.")]
    assert read(tmp_path / "a.pptx") == [(*block, "slide 2") for block in expected]


def test_pdf_joins_lines_and_drops_running_headers_and_code(tmp_path):
    pages = [
        [
            (0.96, f"Geography 101, page {number}", {}),
            (0.8, f"Banks {number}", {"size": 18}),
            (0.7, f"Levee {number} is a raised bank of coarse material that", {}),
            (0.685, "builds up beside the channel.", {}),
            (0.6, "flow it", {"family": "monospace"}),
        ]
        for number in (1, 2, 3)
    ]
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        blocks = read(write_pdf(tmp_path / "a.pdf", pages))
    assert blocks[4:] == [
        ("H", "Banks 3", "page 3"),
        ("P", SENTENCE.replace("A levee", "Levee 3"), "page 3"),
    ]


def test_each_bad_file_gets_its_message_and_the_others_go_on(tmp_path):
    write_pdf(tmp_path / "scan.pdf", [[]])
    contents = {
        "broken.docx": b"PK not really",
        "german.txt": "Ein Deich ist ein Wall am Ufer eines Flusses und schützt das Land. ".encode()
        * 3,
        "good.md": SENTENCE.encode(),
        "latin.txt": "caf\u00e9".encode("cp1252"),
        "locked.pptx": b"\xd0\xcf\x11\xe0",
        "old.doc": b"",
        "picture.png": b"",
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    material = read_material([tmp_path])
    assert [document.name for document in material.documents] == ["good.md"]
    causes = ["broken", "not in English", "UTF-8", "encrypted", "save it as", "scanned"]
    for problem, cause in zip(material.problems, causes, strict=True):
        assert cause in problem.partition(":")[2]


def test_material_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("worker.questions.material.MOST_WORDS", 100)
    assert "at most 100 words" in read_material([LESSON]).problems[0]
