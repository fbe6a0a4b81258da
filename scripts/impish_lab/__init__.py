"""Set-up, the kernel launcher and the notebook runner behind ./lab."""
