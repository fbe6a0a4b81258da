"""The part of ./lab that runs inside the environment."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # ./lab isolates Python from the user's settings, which also leaves this folder off the path.
    sys.path.insert(0, str(Path(__file__).parent))
    from impish_lab.commands import main

    sys.exit(main(sys.argv[1:]))
