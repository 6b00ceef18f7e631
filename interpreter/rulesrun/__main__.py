"""`python -m rulesrun`."""

import sys

from rulesrun.cli import main

if __name__ == "__main__":
    sys.exit(main())
