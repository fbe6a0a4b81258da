"""All that ./lab does once it has a Python. commands.txt lists the commands, and where each one lives."""
