"""What a server needs of its workers. A study's are tested in simulation/test_workers.py."""

import subprocess
import sys

import pytest

SERVER = """
import time
from boardkit._support.workers import FreshWorker

print("the script ran", flush=True)  # with no __main__ guard
worker = FreshWorker()
worker.send(abs)
print(worker.ask(-3, seconds=60), flush=True)
time.sleep(600)
"""


@pytest.mark.slow
def test_a_fresh_worker_does_not_run_the_main_script_and_ends_with_its_parent(tmp_path):
    (tmp_path / "server.py").write_text(SERVER)
    command = [sys.executable, tmp_path / "server.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            lines = [server.stdout.readline().strip() for _ in range(2)]
        finally:
            server.kill()
        rest = server.communicate(timeout=60)  # the worker holds standard error while it lives
    assert lines == [b"the script ran", b"3"]
    assert rest == (b"", b"")
