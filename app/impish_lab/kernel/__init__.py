"""Starts the Rust kernel and JupyterLab, and runs notebooks."""
