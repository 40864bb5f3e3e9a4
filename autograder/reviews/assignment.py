"""An assignment about reviews: its sets, and the answer key for them."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.assignment import Assignment
from autograder.dataset import DataPath, files_in
from autograder.errors import GraderError
from autograder.feedback.result import Result, Step
from autograder.reviews import corpus
from autograder.reviews.dataset import Reviews
from autograder.reviews.key import Key, Mistake, SetKey
from autograder.reviews.rubric import RARE_SPEC, ReviewRubric, ReviewSpec
from autograder.reviews.tutor.words import CleanedTexts

if TYPE_CHECKING:
    from autograder.grading.submission import Submission
    from autograder.rubric.source import RubricFile

COUNT_FUNCTION = b"def countTokens("
DOWNLOAD = (
    "Download aclImdb_v1.tar.gz from https://ai.stanford.edu/~amaas/data/sentiment/ and put it "
    "in the kit's folder. You need not unpack it. Then run: "
    "python check.py --data aclImdb_v1.tar.gz"
)


@dataclass(frozen=True, kw_only=True)
class CorpusAssignment(Assignment):
    """Any assignment that may use the real reviews."""

    rubric: ReviewRubric

    def large_data(self) -> bytes:
        return corpus.tarball(*self.datasets.values())

    @property
    def large_data_help(self) -> str:
        return DOWNLOAD * any(spec.corpus for spec in self.rubric.datasets)

    @property
    def credit(self) -> str:
        return corpus.CREDIT


@dataclass(frozen=True, kw_only=True)
class ReviewAssignment(CorpusAssignment):
    datasets: Mapping[str, Reviews] = field(default_factory=dict)
    key: Key = field(default_factory=lambda: Key({}, [], {}))
    # No item is about these two. They only tell apart programs that the rubric's sets cannot.
    rare_set: Reviews | None = None
    default_set: Reviews | None = None
    # Only in the kit.
    cleaned: CleanedTexts = field(default_factory=CleanedTexts)

    @cached_property
    def given(self) -> dict[str, bytes]:
        # Students who got version 1.0's kit still start from its files.
        earlier = files_in(Path(__file__).with_name("earlier_starter"))
        return self.starter | {f"earlier/{name}": code for name, code in earlier.items()}

    @property
    def public_sets(self) -> list[Reviews]:
        """Smallest first."""
        public = [dataset for dataset in self.datasets.values() if not dataset.unseen]
        return sorted(public, key=lambda dataset: len(dataset.reviews))

    @property
    def unpublished(self) -> list[str]:
        """The sets whose numbers cannot be copied; in the kit, those that the handout lacks."""
        specs = [dataset.spec for dataset in self.datasets.values()]
        return [spec.id for spec in specs if spec.unseen] or [s.id for s in specs if not s.expected]

    def load_data(self, file: "RubricFile", data: Path | None) -> "ReviewAssignment":
        from autograder.reviews.solution.load import load

        return load(self, file, data)

    def start_slow_runs(self, submission: "Submission") -> None:
        from autograder.reviews.observe import Observer

        # An instructor's own checks may stand in for ours, and ask for other runs.
        observes = self.rubric.items_of("classifier", "program") and not self.rubric.checks
        if observes and submission.work.program and any(d.large for d in self.datasets.values()):
            Observer(self, submission).start_large()

    @property
    def default_mixes(self) -> list[str]:
        """The mixes that the rows of the default set's key stand for."""
        from autograder.reviews.solution.build_key import load_key

        return load_key().mixes

    def counted(self, mix: str, texts: list[str]) -> set[str] | None:
        """The texts in which this mix's classifier finds a word. None if the kit cannot tell."""
        if self.cleaned.right:
            known = self.cleaned.counted
            can_tell = not mix and known.keys() >= set(texts)
            return {text for text in texts if known[text]} if can_tell else None
        from autograder.reviews.solution.words import counted

        return counted(self.rubric.task, mix, texts)

    def public_data(self) -> Any:
        from autograder.reviews.solution.words import cleaned_texts

        sets = {
            dataset.id: {
                "folders": dataset.folder_names,
                "contents": {
                    path: data.decode("latin-1") for path, data in dataset.contents.items()
                },
                # As text, so that a run reads only the keys that it needs.
                "key": json.dumps(asdict(dataset.key), separators=(",", ":")),
            }
            for dataset in [*self.public_sets, *filter(None, [self.rare_set])]
        }
        key = self.key
        return {
            "sets": sets,
            "key": [key.mistakes, key.mixes, key.wrong_metrics, key.first_rare],
            "cleaned": vars(cleaned_texts(self.rubric.task, self.public_sets)),
        }

    def load_public_data(self, public: Any, data: Path | None) -> "ReviewAssignment":
        def stored_set(spec: ReviewSpec) -> Reviews:
            stored = public["sets"][spec.id]
            contents = {path: text.encode("latin-1") for path, text in stored["contents"].items()}
            dataset = Reviews(spec, tuple(stored["folders"]), list(contents), contents)
            dataset = corpus.load_corpus(spec, data) if spec.corpus else dataset
            load_key = partial(stored_key, stored["key"])
            return replace(dataset, task=self.rubric.task, load_key=load_key)

        specs = [spec for spec in self.rubric.datasets if data or not spec.corpus]
        mistakes, *rest = public["key"]
        return replace(
            self,
            datasets={spec.id: stored_set(spec) for spec in specs},
            key=Key({name: Mistake(*values) for name, values in mistakes.items()}, *rest),
            cleaned=CleanedTexts(**public["cleaned"]),
            rare_set=stored_set(RARE_SPEC) if RARE_SPEC.id in public["sets"] else None,
        )

    def handout(self) -> tuple[str, list[str]]:
        from autograder.reviews.solution.blind_spots import blind_spots
        from autograder.reviews.solution.handout import handout

        if not self.rubric.items_of("classifier", "program"):
            raise GraderError(
                "A handout can be written only for a rubric with `classifier` or `program` checks."
            )
        return handout(self), blind_spots(self)

    def made_reference(self) -> dict[str, bytes]:
        from autograder.reviews.solution.edition import reference_files

        return reference_files(self.rubric)

    @property
    def example_arguments(self) -> list[DataPath]:
        labels_one_review = self.example_to_explain and not self.rubric.items_of("program")
        return self.public_sets[0].files[:1] if labels_one_review else super().example_arguments

    @property
    def example_to_explain(self) -> str:
        small = [dataset for dataset in self.public_sets if dataset.contents]
        counts_words = any(COUNT_FUNCTION in code for code in self.starter.values())
        return small[-1].files[0].in_kit if small and counts_words else ""

    def explain(self, submission: "Submission", example: str, file: Path | None) -> str:
        from autograder.reviews.tutor.trace import trace

        if not self.example_to_explain:
            return super().explain(submission, example, file)
        return trace(self, submission, example, file)

    def steps(self, submission: "Submission", result: Result) -> list[Step]:
        if not (result.to_fix and self.rubric.items_of("classifier") and self.cleaned.right):
            return []
        from autograder.reviews.tutor.steps import Tutor

        return Tutor(self, submission, result).steps()

    def columns(self, result: Result | None) -> dict[str, str]:
        if not self.rubric.items_of("program"):
            return {}
        sets = [each for each in result.sets if each.printed] if result else []
        lines: list[Any] = next((s.lines for s in sets if s.dataset == self.public_sets[-1].id), [])
        cells = [line.theirs for line in lines] or ["-"] * len(self.rubric.task.outputs)
        headings = [
            f"{'F1' if metric == 'f1' else metric[0].upper()} {kind}" if kind else metric
            for metric, _, kind in (name.partition("_") for name in self.rubric.task.outputs)
        ]
        return dict(zip(headings, cells, strict=True))

    @property
    def columns_note(self) -> str:
        return f"The numbers are for {self.public_sets[-1].title}." * bool(self.columns(None))


def stored_key(stored: str, _: Reviews) -> SetKey:
    return SetKey(**json.loads(stored))
