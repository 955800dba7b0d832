"""The program in which a bot thinks. It is run by its path, so that it imports no web code.

Its parent is the only writer of the pickles that it reads, and it ends when that pipe closes.
"""

import os
import pickle
import signal
import sys
import traceback
from random import Random


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(5)
    questions, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a bot may print
    sys.path[:] = pickle.load(questions)
    from boardkit.bots import decide

    while True:
        question = pickle.load(questions)
        try:
            bot, view = pickle.loads(question)
        except Exception:
            answer: tuple[str, object] = "unreadable", traceback.format_exc()
        else:
            try:
                answer = "decided", decide(bot, view, Random())
            except Exception:
                answer = "failed", traceback.format_exc()
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    try:
        main()
    except (EOFError, OSError, pickle.UnpicklingError):  # the server has gone
        os._exit(0)
