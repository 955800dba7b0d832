import pytest


@pytest.fixture
def folder(tmp_path):
    """Writes files into a folder called safari, and gives its path."""

    def write(files):
        for name, content in files.items():
            file = tmp_path / "safari" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "safari"

    return write
