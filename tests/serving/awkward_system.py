"""The ``upstairs`` command on a system with macOS's limit on open files and a bad Windows registry."""

import mimetypes
import sys

from upstairs.cli.entry import main

if sys.platform != "win32":
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
for suffix in (".js", ".css"):
    mimetypes.add_type("text/plain", suffix)
main()
