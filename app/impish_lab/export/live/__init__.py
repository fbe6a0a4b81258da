"""Compiles a notebook's cells to WebAssembly. docs/architecture.md describes the steps."""
