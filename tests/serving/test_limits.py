import psutil
import pytest

from upstairs.serving import kernels

GB = 10**9


@pytest.mark.parametrize(
    ("memory", "files", "pages"),
    [
        (GB // 2, 10_240, 1),
        (2 * GB, 10_240, 7),
        (8 * GB, 10_240, 37),
        (8 * GB, 256, 7),
        (512 * GB, 10_240, 120),
    ],
)
def test_the_pages_fit_the_memory_and_the_open_files(memory, files, pages):
    assert kernels.pages_that_fit(memory, files) == pages


def test_a_container_may_have_less_memory_than_its_computer(tmp_path, monkeypatch):
    monkeypatch.setattr(kernels, "_CONTAINER_MEMORY", limit := tmp_path / "memory.max")
    limit.write_text("max\n")
    assert kernels.total_memory() == psutil.virtual_memory().total
    limit.write_text("1000\n")
    assert kernels.total_memory() == 1000
