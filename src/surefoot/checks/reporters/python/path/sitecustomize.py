"""unittest takes no plugin, so its reporter is put in as Python starts."""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

_others = [folder for folder in sys.path if folder != __file__.rpartition(os.sep)[0]]
if (_spec := PathFinder.find_spec(__name__, _others)) and _spec.loader:  # The one that this hides.
    _spec.loader.exec_module(module_from_spec(_spec))

_arguments = [word.rpartition(os.sep)[2].lower() for word in getattr(sys, "orig_argv", ())[1:]]
_is_ours = "CHECK_FOLDER" in os.environ and "CHECK_NESTED" not in os.environ
if _is_ours and "pytest" not in _arguments and any("test" in word for word in _arguments):
    import surefoot_unittest

    surefoot_unittest.install()
