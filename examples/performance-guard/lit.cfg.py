# A lit suite of your own: lit examples/performance-guard -Dplugin=<path of RidgePlugin.so>
import os
import shlex
import tempfile

import lit.formats

config.name = "performance-guard"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params.get("output") or tempfile.mkdtemp()
config.environment["PATH"] = os.environ["PATH"]
if "plugin" not in lit_config.params:
    lit_config.fatal("pass -Dplugin=<path of RidgePlugin.so>")
config.substitutions.append(("%ridge", shlex.quote(os.path.abspath(lit_config.params["plugin"]))))

# The guard, for use inside a quoted pipeline. refresh.py sets `record`.
options = "target=avx2-server strict=true"
if "record" in lit_config.params:
    options += f' record="{lit_config.params["record"]}"'
config.substitutions.append(("%guard", f"ridge-expect{{{options}}}"))
