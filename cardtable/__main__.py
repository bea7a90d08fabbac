"""This module lets `python -m cardtable` run the `cardtable` command."""

from cardtable.cli import main

if __name__ == "__main__":
    main()
