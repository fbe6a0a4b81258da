"""Builds what is needed in the cache, and cleans it. The two shell scripts come first, when there is no Python."""
