"""`python -P -m mush` is the `mush` command."""

from mush.cli import main

if __name__ == "__main__":
    main(prog_name="mush")
