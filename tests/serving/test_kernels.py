"""How many kernels fit, and what the pool does when kernels cannot start or die."""

import asyncio
import errno
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner
from jupyter_client.provisioning import LocalProvisioner
from jupyter_server import CallContext
from tornado.web import HTTPError

from upstairs.cli.group import upstairs
from upstairs.serving import kernels

GB = 10**9


class Request:
    current_user = SimpleNamespace(username="visitor")


def test_the_pool_survives_failed_starts_and_dead_kernels(tmp_path, monkeypatch):
    monkeypatch.setattr(kernels, "POOL_SIZE", 1)
    monkeypatch.setattr(kernels, "_REFILL_DELAY", 0)
    pool = kernels.KernelPool(max_pages=1, connection_dir=str(tmp_path))

    async def open_page():
        CallContext.set(CallContext.JUPYTER_HANDLER, Request())
        return await pool.start_kernel()

    async def waiting_kernel():
        await pool._filling
        [kernel_id] = pool._waiting
        return kernel_id

    async def out_of_files(*_arguments, **_options):
        raise OSError(errno.EMFILE, "Too many open files")

    async def story():
        with monkeypatch.context() as patch:
            patch.setattr(LocalProvisioner, "launch_kernel", out_of_files)
            for _visit in range(3):
                with pytest.raises(HTTPError, match="503"):
                    await open_page()
            await pool._filling
        page = await open_page()
        dead = await waiting_kernel()
        await pool.get_kernel(dead).provisioner.kill()
        await pool.get_kernel(dead).provisioner.wait()
        await asyncio.gather(*(pool.shutdown_kernel(page, now=True) for _twice in range(2)))
        assert await open_page() not in (page, dead)
        assert await waiting_kernel() != dead

    try:
        asyncio.run(story())
    finally:
        pool.kill_all()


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


def test_on_windows_the_pages_fit_into_the_sockets_that_select_takes(monkeypatch):
    kernels.check_max_pages(120)
    monkeypatch.setattr(kernels, "sys", SimpleNamespace(platform="win32"))
    most = kernels.pages_that_fit(512 * GB, kernels.raise_file_limit())
    assert most == 37
    assert (most + kernels.POOL_SIZE) * 12 < 512
    assert kernels.pages_that_fit(2 * GB, kernels.raise_file_limit()) == 7
    kernels.check_max_pages(most)
    refused = CliRunner().invoke(upstairs, ["--no-browser", "--max-pages", str(most + 1)])
    assert (refused.exit_code, "at most 37 pages" in refused.output) == (1, True)


def test_a_container_may_have_less_memory_than_its_computer(tmp_path, monkeypatch):
    monkeypatch.setattr(kernels, "_CONTAINER_MEMORY", limit := tmp_path / "memory.max")
    limit.write_text("max\n")
    assert kernels.total_memory() == psutil.virtual_memory().total
    limit.write_text("1000\n")
    assert kernels.total_memory() == 1000
