"""A private PulseAudio server with a loudspeaker and a microphone, for tests through real sound.

with Room() as room:
    game = subprocess.Popen([...], env=os.environ | room.env)
    room.play(speech("red in the centre", "en"))
    room.wait_for_quiet()
"""

import os
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import soundfile

RATE = 16000
AUDIBLE = 0.01
PCM = ["--format=float32le", f"--rate={RATE}", "--channels=1", "--raw"]
# So long a buffer that a busy machine leaves no holes in a player's words.
TO_THE_AIR = ["--device=air", "--latency-msec=2000"]


class Room:
    """The microphone hears the players, a faint hiss and the product's own voice.

    That voice comes straight back at full level or, with `echo`, through that impulse response, which
    the server scales to a peak of 0.4.
    """

    def __init__(self, echo=None):
        self._echo = echo
        self._stack = ExitStack()
        self._folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
        self._tape = bytearray()
        self._running = ExitStack()
        self.env = {
            "PULSE_SERVER": f"unix:{self._folder}/socket",
            "ALSA_CONFIG_PATH": str(self._folder / "asound.conf"),
        }

    def __enter__(self):
        (self._folder / "asound.conf").write_text(
            "pcm.!default { type pulse }\nctl.!default { type pulse }\n"
        )
        self._stack.callback(self._running.close)
        try:
            self.plug()
        except BaseException:
            self._stack.close()
            raise
        return self

    def __exit__(self, *_):
        self._stack.close()

    def plug(self):
        """Start the server, so that the devices appear."""
        (self._folder / "socket").unlink(missing_ok=True)
        modules = [f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1"]
        modules.append(f"module-null-sink sink_name=air rate={RATE} channels=1 format=float32le")
        if self._echo is not None:
            # The server does the convolution, so a busy machine can't change the echo's delay.
            soundfile.write(self._folder / "echo.wav", self._echo, RATE, "FLOAT")
            wiring = "sink_name=loudspeaker sink_master=air"
            modules.append(f"module-virtual-surround-sink {wiring} hrir={self._folder}/echo.wav")
        self._start(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
            + [argument for module in modules for argument in ("-L", module)]
        )
        wait_until(lambda: self._control("set-default-source", "air.monitor"))
        self._control("set-default-sink", "air" if self._echo is None else "loudspeaker")
        self._hiss()
        self._record("air.monitor" if self._echo is None else "loudspeaker.monitor")

    def unplug(self):
        """Stop the server, so that both devices vanish."""
        # PortAudio may loop for ever when a busy stream fails (portaudio#1037), so they are idled first.
        assert self._control("suspend-sink", "air", "1")
        time.sleep(0.3)
        self._running.close()

    def mute(self, muted=True):
        assert self._control("set-source-mute", "air.monitor", str(int(muted)))

    def add_browsers_microphone(self):
        """Browsers don't count a loudspeaker's monitor as a microphone."""
        assert self._control("load-module", "module-remap-source", "master=air.monitor", "source_name=ear")
        assert self._control("set-default-source", "ear")

    def play(self, samples):
        """Sound `samples` (float, 16 kHz) at the table; returns when they have ended."""
        subprocess.run(
            ["pacat", *PCM, *TO_THE_AIR],
            input=np.asarray(samples, np.float32).tobytes(),
            env=self._environment(),
            check=True,
            timeout=60 + len(samples) / RATE,
        )

    def now(self):
        """The position on the tape."""
        return len(self._tape) // 4

    def since(self, position):
        """What the loudspeaker has played; without `echo`, the players and the hiss too."""
        return np.frombuffer(bytes(self._tape[4 * position : 4 * self.now()]), np.float32)

    def wait_for_sound(self, position):
        wait_until(lambda: np.abs(self.since(position)).max(initial=0) > AUDIBLE)

    def wait_for_quiet(self, seconds=1.5):
        span, began = round(seconds * RATE), self.now()
        wait_until(
            lambda: self.now() > began + span and np.abs(self.since(self.now() - span)).max() < AUDIBLE
        )

    def _hiss(self):
        # Only a dead microphone gives exact zeros.
        noise = np.random.default_rng(0).normal(0, 0.001, 10 * RATE).astype(np.float32).tobytes()
        player = self._start(["pacat", *PCM, *TO_THE_AIR], stdin=subprocess.PIPE)
        _in_background(lambda: [player.stdin.write(noise) for _ in range(3600)])

    def _record(self, source):
        command = ["parec", *PCM, f"--device={source}", "--latency-msec=20"]
        recorder = self._start(command, stdout=subprocess.PIPE)
        _in_background(lambda: [self._tape.extend(data) for data in iter(recorder.stdout.read1, b"")])

    def _start(self, command, **pipes):
        process = subprocess.Popen(command, env=self._environment(), stderr=subprocess.DEVNULL, **pipes)
        self._running.callback(process.wait)
        self._running.callback(process.kill)
        return process

    def _control(self, *arguments):
        return not subprocess.run(
            ["pactl", *arguments], env=self._environment(), capture_output=True
        ).returncode

    def _environment(self):
        return os.environ | self.env | {"HOME": str(self._folder), "XDG_RUNTIME_DIR": str(self._folder)}


def _in_background(work):
    def until_the_pipe_closes():
        with suppress(OSError):
            work()

    threading.Thread(target=until_the_pipe_closes, daemon=True).start()


def wait_until(condition, timeout=60):
    """Poll `condition`. The time-out is generous: it is only there to end a test that has failed."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return result
