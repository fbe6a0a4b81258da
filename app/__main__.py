"""./lab runs this folder, with the environment's own Python."""

import sys

from impish_lab.commands import main

sys.exit(main(sys.argv[1:]))
