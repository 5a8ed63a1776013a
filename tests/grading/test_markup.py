import pytest

from worker.grading.markup import looks_like_html, visible
from worker.grading.reasons import Reason
from worker.grading.text import prepare


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p><br></p>", ""),
        ("<p>&nbsp;\u200b</p>", ""),
        ("10<sup>2</sup> of H<sub>2</sub>O", "10^2 of H2O"),
        ("10\u00b2", "10^2"),
        ("a&lt;b &amp; c", "a<b & c"),
        ("<table><tr><td>x</td><td>1</td></tr><tr><td>y</td></tr></table>", "x 1 y"),
        ("<ul><li><p>one</p></li><li>two</li></ul>", "one two"),
        ("<b>ph</b>oto<i>n</i>", "photon"),
        ("it\u2019s cafe\u0301", "it's caf\u00e9"),
        (
            "<!--[if gte mso 9]><xml>junk</xml><![endif]--><style>p{}</style><p class=MsoNormal>"
            "<span style='font-size:11.0pt;color:black'>From\nWord<o:p></o:p></span></p>",
            "From Word",
        ),
        ('<p style="color:#eee;background:#111">dark mode</p>', "dark mode"),
    ],
)
def test_html_reads_as_the_teacher_sees_it(html, text):
    seen = visible(html)
    assert (prepare(seen.text), seen.unseen) == (text, None)


@pytest.mark.parametrize(
    "attribute",
    [
        'style="display: none"',
        'style="color: #FFF"',
        'style="color:rgba(0,0,0,0)"',
        'style="font-size:1px"',
        'style="opacity:0"',
        'style="position:absolute;left:-9999px"',
        'class="d-none"',
        "hidden",
    ],
)
def test_hidden_text_is_left_out_and_reported(attribute):
    seen = visible(f"shown <span {attribute}>secret</span>")
    assert (seen.text, seen.unseen) == ("shown", Reason.HIDDEN_TEXT)


def test_an_image_is_reported():
    assert visible('<p><img src="@@PLUGINFILE@@/a.png"></p>').unseen is Reason.MEDIA


@pytest.mark.parametrize(
    "text", ["a<b", "if a<b and c>d", "vector<int> v", "#include <stdio.h>", "a && b"]
)
def test_plain_text_with_angle_brackets_is_not_html(text):
    assert not looks_like_html(text)
