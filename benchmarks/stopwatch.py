import time


class Stopwatch:
    """`with Stopwatch() as watch:` times its block. Without `with`, it runs from when it is made."""

    seconds = 0.0

    def __init__(self) -> None:
        self._started = time.perf_counter()

    def __enter__(self) -> "Stopwatch":
        self._started = time.perf_counter()
        return self

    def __exit__(self, *_error: object) -> None:
        self.seconds = self.so_far()

    def so_far(self) -> float:
        return time.perf_counter() - self._started
