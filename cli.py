"""Runs `rules` from a clone whose dependencies are installed, as in `python cli.py eval resumao attack --ac 14`."""

from interpreter.cli import main

if __name__ == "__main__":
    main()
