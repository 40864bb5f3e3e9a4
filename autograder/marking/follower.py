"""Keeps the queue and the class's files in step with the folder, whoever changes it."""

import threading
import time

from autograder.gradebook.publish import file_stamp
from autograder.marking.queue import Queue

PAUSE_SECONDS = 0.4
# The thread rests this many times as long as it worked, to leave time for requests.
REST = 5
# A regrade or another page can change a student's records and none of these files.
LONGEST_SECONDS = 10
WATCHED = ("manual.csv", "records/class.json", "records/last-run.json")


class Follower:
    """Renews the queue in a thread of its own, so that no save waits for the whole class."""

    def __init__(self, queue: Queue) -> None:
        self.queue = queue
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self._follow, daemon=True)
        self.thread.start()

    def _follow(self) -> None:
        """Renews the queue whenever a watched file changes, and now and then in any case."""
        last_stamps, due, work_seconds = None, 0.0, 0.0
        while not self.stopping.wait(PAUSE_SECONDS + REST * work_seconds):
            started = time.thread_time()
            stamps = [file_stamp(self.queue.store.out, name) for name in WATCHED]
            if stamps != last_stamps or time.monotonic() > due:
                try:
                    self.queue.renew()
                    self.queue.problem = ""
                except Exception as error:  # the page must say so, and the next try may work
                    self.queue.problem = f"The class's files are not up to date. {error}"
                last_stamps, due = stamps, time.monotonic() + LONGEST_SECONDS
            work_seconds = time.thread_time() - started

    def close(self) -> None:
        """Stops the thread, and takes in the last changes."""
        self.stopping.set()
        self.thread.join()
        self.queue.renew()
