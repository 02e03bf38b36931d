"""What a command can ask for. Each value is a key of `[commands]` in a language's files."""

from enum import StrEnum, auto


class Intent(StrEnum):
    # Everywhere
    YES = auto()
    NO = auto()
    CANCEL = auto()
    REPEAT = auto()
    HELP = auto()
    UNCLEAR = auto()
    REST = auto()

    # The voice and the program
    HUSH = auto()
    SLOWER = auto()
    FASTER = auto()
    LOUDER = auto()
    QUIETER = auto()
    VERBOSITY = auto()
    PAUSE = auto()
    LISTEN = auto()
    QUIT = auto()

    # A game
    MOVE = auto()
    ROLL = auto()
    NUMBER = auto()
    ROLL_FOR_ME = auto()
    PLAYER = auto()
    ME = auto()
    CORRECT = auto()
    CORRECT_ROLL = auto()
    FALL = auto()
    BUMP = auto()
    NO_FALL = auto()
    UNDO = auto()
    REDO = auto()
    SKIP = auto()
    MISSED = auto()
    RELOCATE = auto()
    ADD_POINTS = auto()
    TAKE_POINTS = auto()
    READY = auto()
    NEXT = auto()
    LAST_ROUND = auto()
    STOP = auto()
    PUT_ASIDE = auto()
    NEW_GAME = auto()
    SCORE = auto()
    TURN = auto()
    MOVES = auto()
    CELL = auto()
    LINE = auto()
    BOARD = auto()
    CHECK = auto()
    PIECES = auto()
    PIECES_LEFT = auto()
    LAST_MOVE = auto()
    WHY = auto()
    LEAN = auto()
    HINT = auto()
    WHERE = auto()
    RULE = auto()
    NEXT_PLAYER = auto()
    MY_COLOUR = auto()
    TO_WIN = auto()
    CAN_I = auto()
    WHAT_IF = auto()
    WINNER = auto()
    TIME_LEFT = auto()
    ROUND = auto()
    HISTORY = auto()
    MORE = auto()

    # A game that goes wrong
    JOIN = auto()
    LEAVE = auto()
    COME_BACK = auto()
    RENAME = auto()
    NOBODY = auto()
    CORRECT_FALL = auto()
    ROLLED_AGAIN = auto()
    HOLD_ON = auto()
    NOT_CULPRIT = auto()
    DISPUTE = auto()
    DONT_KNOW = auto()
    LOST_DIE = auto()
    MUST_GO = auto()
    ALLOW = auto()

    # The clock
    MINUTES = auto()
    MORE_MINUTES = auto()
    BELL = auto()

    # The room
    LANDMARK = auto()
    SEAT = auto()

    # The set-up
    COUNT = auto()
    PLAYERS = auto()
    TARGET = auto()
    ROUNDS = auto()
    LITTLE = auto()
    TOGETHER = auto()
    SAME = auto()
    LANDMARK_HERE = auto()
    DONE = auto()
    STARTER = auto()
    RESUME = auto()

    # Lessons
    BACK = auto()
    SLOW_DOWN = auto()
    WAIT = auto()
    RESTART = auto()
    TOPICS = auto()
    TOPIC = auto()
    PRACTICE = auto()

    # Drills
    EXERCISE = auto()
    AGAIN = auto()
    LIST = auto()
    PASS = auto()
    FINISH = auto()


OF_THE_TURN = frozenset({Intent.MOVE, Intent.ROLL, Intent.NUMBER})
QUESTIONS = frozenset(
    map(
        Intent,
        """repeat help score turn moves cell line board check pieces pieces_left last_move why lean hint where
        rule next_player my_colour to_win can_i what_if winner time_left round history""".split(),  # noqa: SIM905
    )
)
"""They change nothing, so a rough reading of one may be answered at once."""
OF_CARE = frozenset({Intent.ALLOW, Intent.REST})
"""Their phrases are rare in any other sense, so the tagger is not taught them, and can't overrule them."""
