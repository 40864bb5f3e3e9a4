"""Keeps the queue and the class's files in step with the folder, whoever changes it."""

import threading
import time

from autograder.gradebook.publish import stamp
from autograder.marking.queue import Queue

PAUSE_SECONDS = 0.4
# It rests this many times as long as it worked, so a large class leaves the requests room.
REST = 5
# A regrade or another page can change a student's records and none of these files.
LONGEST_SECONDS = 10
WATCHED = ("manual.csv", "records/class.json", "records/last-run.json")


class Follower:
    """It works in a thread of its own, so that no save waits for work on the whole class."""

    def __init__(self, queue: Queue) -> None:
        self.queue = queue
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self.follow, daemon=True)
        self.thread.start()

    def follow(self) -> None:
        done, due, work = None, 0.0, 0.0
        while not self.stopping.wait(PAUSE_SECONDS + REST * work):
            started = time.thread_time()
            now = [stamp(self.queue.store.out, name) for name in WATCHED]
            if now != done or time.monotonic() > due:
                try:
                    self.queue.renew()
                    self.queue.problem = ""
                except Exception as error:  # the page must say so, and the next try may work
                    self.queue.problem = f"The class's files are not up to date. {error}"
                done, due = now, time.monotonic() + LONGEST_SECONDS
            work = time.thread_time() - started

    def close(self) -> None:
        """Takes in the last changes."""
        self.stopping.set()
        self.thread.join()
        self.queue.renew()
