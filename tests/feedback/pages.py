"""The three forms of a student's feedback, as a reader sees them."""

import html
import json
import re

from autograder.canvas.graded import FeedbackFiles
from autograder.canvas.handback import plain_text
from autograder.feedback.render import ALL_BUT_HIDDEN
from autograder.feedback.results_json import results_json
from autograder.subject import renderer_for


def sources(result):
    """The page, Gradescope's summary and the Markdown."""
    renderer, seen = renderer_for(), result.as_seen(ALL_BUT_HIDDEN)
    return (
        renderer.render("feedback.html", result=seen),
        json.loads(results_json(result, renderer))["output"],
        renderer.render("feedback.md", result=seen),
    )


def text_of(page):
    """Without its tags, and on one line."""
    body = re.sub(r"</?(p|br|h\d|t[dhr]|li|blockquote)\b[^>]*>", " ", page.split("<body>")[-1])
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", body)).split())


def texts(result):
    page, summary, markdown = sources(result)
    plain = plain_text(FeedbackFiles(page=b"", markdown=markdown.encode())).decode()
    return text_of(page), text_of(summary), " ".join(plain.split())
