def main() -> None:
    # Each worker runs the psg script's imports again, and has no use for the command line's.
    from psg.cli import main as command

    command.main()


if __name__ == "__main__":
    main()
