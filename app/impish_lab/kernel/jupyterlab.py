"""./lab itself: opens JupyterLab on the chase notebook."""

import os

from ..messages import say
from ..places import CHECKOUT
from ..processes import become


def main(*options: str) -> int:
    say("Opening JupyterLab. If no browser opens, use the address below. Press Ctrl-C twice to stop.")
    settings = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={CHECKOUT}",
        "--LabApp.default_url=/lab/tree/notebooks/ChaseSimulation.ipynb",
        "--LabApp.extension_manager=readonly",
        # Looking for language servers runs npm, which writes to the home folder.
        "--LanguageServerManager.autodetect=False",
        f"--ServerApp.kernel_manager_class={__package__}.stop_button.Kernels",
        f"--ServerApp.kernel_websocket_connection_class={__package__}.run_all.Connection",
        f"--ServerApp.contents_manager_class={__package__}.contents.Contents",
        "--MultiKernelManager.default_kernel_name=rust",
        *(["--allow-root"] if os.geteuid() == 0 else []),
    ]
    return become("jupyter", "lab", *settings, *options)
