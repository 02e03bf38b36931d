"""The entry point."""

import gc

# Start-up makes many objects and no garbage: at Python's usual 700, looking for some took a fifth of it.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> int:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    from voice_balance.cli.leaving import leave
    from voice_balance.cli.main import main as run_command

    return leave(run_command())


if __name__ == "__main__":
    raise SystemExit(main())
