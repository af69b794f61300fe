import sys

from rolecall_gui.cli import main

sys.exit(main())
