"""The pool of kernels, when kernels cannot start or die."""

import asyncio
import errno
from types import SimpleNamespace

import pytest
from jupyter_client.provisioning import LocalProvisioner
from jupyter_server import CallContext
from tornado.web import HTTPError

from upstairs.serving import kernels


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
