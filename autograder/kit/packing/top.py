"""What a student sees on unzipping the kit, and the settings for their editor and for git."""

import json
from pathlib import Path

import jinja2

from autograder.assignment import Assignment
from autograder.submissions.entries import KIT_FILES, KIT_FOLDER
from autograder.submissions.names import is_program

TOP = Path(__file__).parents[1] / "top"
# A student may keep their own .gitignore in place of ours, so each folder has one too.
EVERYTHING = b"# Nothing in this folder is yours to hand in.\n*\n"


def top_files(assignment: Assignment) -> dict[str, bytes]:
    """Everything outside the checker's own folder."""
    sets = [each for each in assignment.datasets.values() if not each.unseen]
    small = {f"{each.id}-test": each for each in sets if each.contents}
    arguments = [each.in_kit for each in assignment.example_arguments]
    files = {name: (TOP / name).read_bytes() for name in KIT_FILES}
    files["README.md"] = readme(assignment, arguments).encode()
    ignored = [*files, ".gitignore", "feedback.html", *small, KIT_FOLDER, ".vscode/launch.json"]
    lines = [
        "# Keeps the kit and the data out of your repository. Your own files are not listed.",
        *(f"/{name}" for name in ignored),
        *("__pycache__/", ".DS_Store", *assignment.rubric.files.ignore),
    ]
    files[".gitignore"] = "".join(f"{line}\n" for line in lines).encode()
    files[".vscode/launch.json"] = launch_settings(arguments).encode()
    files |= {f"{folder}/.gitignore": EVERYTHING for folder in (*small, KIT_FOLDER)}
    for folder, dataset in small.items():
        files |= {f"{folder}/{path}": content for path, content in dataset.contents.items()}
    return files | assignment.starter


def readme(assignment: Assignment, arguments: list[str]) -> str:
    rubric = assignment.rubric
    template: jinja2.Template = jinja2.Template(
        (TOP / "README.md.jinja").read_text(encoding="utf-8"),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    return template.render(
        rubric=rubric,
        arguments=arguments,
        assignment=assignment,
        sets=[each for each in assignment.datasets.values() if not each.unseen],
        program=next((n for n in assignment.starter if is_program(n, rubric.files.program)), ""),
    )


def launch_settings(arguments: list[str]) -> str:
    """For VS Code's Run menu, and F5."""
    ways: dict[str, dict[str, object]] = {}
    if arguments:
        ways["Run this file on an example"] = {"program": "${file}", "args": arguments}
    ways["Check my work"] = {"program": "${workspaceFolder}/check.py"}
    common = {"type": "debugpy", "request": "launch", "cwd": "${workspaceFolder}"}
    settings = [{"name": name, **common, **way} for name, way in ways.items()]
    return json.dumps({"version": "0.2.0", "configurations": settings}, indent=2) + "\n"
