"""The runs that mending goes by: which of the checks' went wrong, and how to make one again."""

from autograder.dataset import DataPath
from autograder.grading.submission import Submission
from autograder.mends.fault import NOTHING, STOPPED, Argument, Trial
from autograder.mends.likeness import words
from autograder.runner.kept import KeptFile
from autograder.runner.records import Request, Run, is_folder

# What a try counts for, against the search's limit, if it is slow.
COST_IF_LARGE, COST_IF_STOPPED = 5, 20
# These may only mean that the program wants its folders in another form.
MAY_BE_THE_PATHS = ("FileNotFoundError", "ZeroDivisionError", "IndexError", "KeyError", "")


def commands(submission: Submission) -> list[tuple[Request, Run]]:
    """Each public command line that the checks used, and its best run. The quick ones first."""

    def shape(request: Request) -> object:
        return request.program, [(type(each), is_folder(each)) for each in request.arguments]

    done = submission.log.done
    public = [done[name] for name in submission.asked if name in done]
    # A set that is not the rubric's must cost nothing, so no slip is looked for on it.
    known = submission.assignment.datasets
    public = [
        (request, run)
        for request, run in public
        if not request.unseen and all(dataset.id in known for dataset in request.datasets)
    ]
    public.sort(key=lambda each: (each[0].is_large, bool(each[0].driver), went_wrong(*each)))
    shapes = [shape(request) for request, _ in public if not request.driver]
    found: dict[object, tuple[Request, Run]] = {}
    for request, run in public:
        if shape(request) in shapes and (run.stdout or run.crash or not request.driver):
            found.setdefault(command_line(request), (request, run))
    return list(found.values())


def command_line(request: Request) -> tuple[str, ...]:
    """Files made from the same sets count as one, since a check may try several forms of them."""
    given = [str(each) for each in request.arguments if not isinstance(each, KeptFile)]
    return request.program, *given, request.stdin, *(spec.id for spec in request.specs)


def run_plainly(submission: Submission, like: Request) -> Run:
    """Runs the program on another request's arguments, with folders in the form that suits it."""
    request = submission.request(like.arguments, None, {}, like.keep_files, like.stdin)
    runs = []
    for paths in submission.portable.ways_to_pass_folders():
        runs.append(run := submission.begin(request, paths)())
        settled = run.stopped or _kind_of(run) not in MAY_BE_THE_PATHS
        if settled or not request.has_folders or not went_wrong(request, run):
            return run if run.opened >= runs[0].opened else runs[0]
    return max(runs, key=lambda run: run.opened)


def output_of(run: Run) -> str:
    """What the run printed, and a digest of each file that was kept."""
    return run.stdout + "".join(file.digest for file in run.files)


def _kind_of(run: Run) -> str:
    return run.crash.kind if run.crash else ""


def went_wrong(request: Request, run: Run) -> bool:
    """Whether it crashed, or never looked at what it was given. No small edit cures a timeout."""
    if run.stopped:
        return False
    has_data = any(isinstance(each, DataPath) for each in request.arguments)
    # What a worker process opens is not seen.
    idle = not run.opened and has_data and not (request.has_workers and run.stdout)
    idle = idle or bool(request.kept_files and not output_of(run))
    return bool(run.crash or run.kept_asking or idle or (run.exit_code and not run.stdout))


def trial_of(request: Request, run: Run) -> Trial:
    """A run, as the search for mends sees it."""
    fault = _kind_of(run) or (NOTHING if went_wrong(request, run) else "")
    return Trial(
        output_of(run),
        run.opened,
        STOPPED if run.stopped or run.kept_asking else fault,
        run.crash.message if run.crash else "",
        tuple((frame.file, frame.line) for frame in run.crash.frames) if run.crash else (),
        cost=COST_IF_STOPPED if run.stopped else COST_IF_LARGE if request.is_large else 1,
    )


def arguments_of(request: Request) -> list[Argument]:
    """What the search needs to tell which argument a typed-in path stands for."""
    found = []
    for each in request.arguments:
        named = isinstance(each, DataPath) and is_folder(each) and each.dataset.called(each.path)
        found.append(Argument(tuple(words(named or "")), is_folder(each)))
    return found
