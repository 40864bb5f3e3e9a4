"""`autograder gradescope`: builds the zip that an instructor uploads."""

import io
import tarfile
from pathlib import Path

from autograder import resources
from autograder.commands.archive import tree, write_zip
from autograder.errors import GraderError
from autograder.feedback.render import Renderer
from autograder.feedback.results_json import results_json
from autograder.grading.engine import not_graded
from autograder.prepare import prepare
from autograder.reviews.dataset import Dataset
from autograder.rubric.schema import Rubric, total
from autograder.rubric.source import RubricFile
from autograder.text import points

SCRIPTS = resources.PACKAGE / "gradescope"
CORPUS_FILE = "reviews.tar.gz"
# Beyond the students' share, for starting up and writing the results.
OWN_SECONDS = 20


def run(rubric: Path, data: Path | None, out: Path) -> None:
    assignment = prepare(rubric, data)
    deadline = round(assignment.rubric.limits.total_seconds + OWN_SECONDS)
    stopped = not_graded(assignment.rubric, "you", GraderError("It stopped before it finished."))
    engine = tree(resources.PACKAGE, "autograder/")
    files = {name: code for name, code in engine.items() if "/bundled/" not in name}
    files |= {
        "setup.sh": (SCRIPTS / "setup.sh").read_bytes(),
        "run_autograder": (SCRIPTS / "run_autograder").read_bytes(),
        "deadline": f"{deadline}\n".encode(),
        "stopped.json": results_json(stopped, Renderer()).encode(),
        "rubric.yaml": rubric.read_bytes(),
        "requirements.lock": (SCRIPTS / "requirements.lock").read_bytes(),
    }
    for folder in (resources.STARTER, resources.REFERENCE_SOLUTION):
        files |= tree(folder, f"{folder.relative_to(resources.HOME).as_posix()}/")
    files |= named_folders(RubricFile(rubric), assignment.rubric)
    for dataset in assignment.datasets.values():
        if dataset.root:
            files[CORPUS_FILE] = tarball(dataset)
    write_zip(out / "autograder.zip", files)

    print(f"Wrote {out / 'autograder.zip'}. In Gradescope, enter:")
    print(f"  Autograder points: {points(total(assignment.rubric.automatic_items))}")
    for item in assignment.rubric.manual_items:
        print(f"  Manual question, {points(item.points)} points: {item.title}")
    print(f"  Timeout: longer than the grader's own {deadline} seconds (the default is 600)")


def named_folders(file: RubricFile, rubric: Rubric) -> dict[str, bytes]:
    names = [name for s in rubric.datasets if s.folders for name in (s.folders.good, s.folders.bad)]
    files: dict[str, bytes] = {}
    for name in filter(None, [*names, rubric.templates]):
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise GraderError(f"{name} cannot go in the zip. Move it below the rubric's folder.")
        files |= tree(file.folder(name, ()), f"{Path(name).as_posix()}/")
    return files


def tarball(corpus: Dataset) -> bytes:
    assert corpus.root
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=6) as archive:
        for path in corpus.reviews:
            content = (corpus.root / path).read_bytes()
            info = tarfile.TarInfo(f"aclImdb/train/{path}")
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return packed.getvalue()
