from voice_balance.store import database
from voice_balance.store.loose_files import DAMAGED


def damaged_copies(folder):
    return sorted((folder / DAMAGED).glob(f"*/{database.FILE_NAME}"))
