import contextlib
import importlib.util
import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import boardkit

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(items):
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        needs = {
            "browser": item.path.parent.name == "browser",
            "postgres": "postgres" in item.fixturenames
            or parameters.get("any_database") == "postgresql",
        }
        for mark in filter(needs.get, needs):
            item.add_marker(mark)
            item.add_marker("slow")


@pytest.fixture(scope="session")
def registry():
    """The installed plugins, found once. Tests that register things make their own."""
    return boardkit.Registry()


class Postgres:
    """A real PostgreSQL server on loopback, in a folder of its own."""

    password = "correct-horse-battery"

    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        self._process, self._numbers = None, itertools.count()
        self._user = {}
        (folder / "password").write_text(self.password)
        if os.name == "posix" and os.geteuid() == 0:  # PostgreSQL refuses to run as root
            import pwd

            nobody = pwd.getpwnam("nobody")
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (folder, folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        flags = "-D data -U boardkit --pwfile password -A scram-sha-256 -E UTF8 --no-locale -N"
        made = subprocess.run(
            [programs / "initdb", *flags.split()],
            cwd=folder,
            capture_output=True,
            text=True,
            **self._user,
        )
        assert made.returncode == 0, made.stderr
        # The port stays bound, though not listening, so nothing takes it during a restart.
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind(("127.0.0.1", 0))
        self.port = self._reserved.getsockname()[1]
        if sys.platform != "linux":  # where PostgreSQL could not share it
            self._reserved.close()

    def url(self, name):
        return f"postgresql://boardkit:{self.password}@127.0.0.1:{self.port}/{name}"

    def connect(self, name="postgres"):
        import psycopg

        return psycopg.connect(self.url(name), autocommit=True)

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"test_{next(self._numbers)}"
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        import psycopg

        if self._process is not None:
            return
        flags = f"-D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        with (self.folder / "log").open("a") as log:
            self._process = subprocess.Popen(
                [self.programs / "postgres", *flags.split()],
                cwd=self.folder,
                stdout=log,
                stderr=log,
                **self._user,
            )
        deadline = time.monotonic() + 90
        while self._process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(psycopg.OperationalError), self.connect():
                return
            time.sleep(0.05)
        pytest.fail(f"PostgreSQL did not start:\n{(self.folder / 'log').read_text()}")

    def stop(self):
        if self._process is not None:
            self._process.send_signal(signal.SIGINT)  # drops every connection at once
            self._process.wait(90)
            self._process = None

    def restart(self):
        self.stop()
        self.start()

    def close(self):
        self.stop()
        self._reserved.close()


def find_postgres():
    """The folder of PostgreSQL's programs. Debian keeps it off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = shutil.which("initdb") or next(iter(debian), None)
    folder = initdb and Path(initdb).resolve().parent
    return folder if folder and (folder / "postgres").exists() else None


@pytest.fixture(scope="session")
def postgres():
    """One server for each process that runs tests."""
    programs = find_postgres()
    if programs is None or importlib.util.find_spec("psycopg") is None:
        lacking = "psycopg (the extra `postgres`)" if programs else "PostgreSQL (initdb, postgres)"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            f"{lacking} is not installed, so tables shared between processes are not tested"
        )
    # Not under pytest's own temporary folder, which another user can't enter.
    with (
        tempfile.TemporaryDirectory(prefix="boardkit-postgres-") as folder,
        contextlib.closing(Postgres(programs, Path(folder))) as server,
    ):
        server.start()
        yield server


@pytest.fixture
def postgres_url(postgres):
    yield postgres.new_database()
    postgres.start()  # in case the test stopped it


@pytest.fixture(params=["sqlite", "postgresql"])
def any_database(request, tmp_path):
    """A new database of each kind: a path, and then a URL."""
    if request.param == "sqlite":
        return tmp_path / "tables.db"
    return request.getfixturevalue("postgres_url")
