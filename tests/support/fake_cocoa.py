"""macOS speech as PyObjC shows it, for the real pyttsx3 driver to run against in the helper process."""

import sys
import threading
from types import SimpleNamespace

import soundfile

from tests.support.fake_sapi import RATE, tone
from voice_balance.speaking import system

VOICES = {
    "com.apple.speech.synthesis.voice.Bubbles": ("Bubbles", "en_US", 300),
    "com.apple.voice.compact.en-GB.Daniel": ("Daniel", "en_GB", 400),
    "com.apple.voice.compact.ru-RU.Milena": ("Milena", "ru_RU", 500),
    "com.example.nameless": ("Nameless", None, 600),
}


class NSObject:
    @classmethod
    def alloc(cls):
        return cls()

    def init(self):
        return self


class RunLoop:
    """Timers and the end of speech arrive only while the main thread runs the loop."""

    def __init__(self):
        self.events, self.stopper = [], None

    def limitDateForMode_(self, mode):
        return None

    def runMode_beforeDate_(self, mode, date):
        if self.events and threading.current_thread() is threading.main_thread():
            self.events.pop(0)()
        return True


def speech_synthesiser(loop):
    class NSSpeechSynthesizer(NSObject):
        availableVoices = staticmethod(lambda: VOICES)

        @staticmethod
        def attributesForVoice_(voice):
            name, locale, _ = VOICES[voice]
            return {"VoiceIdentifier": voice, "VoiceName": name, "VoiceLocaleIdentifier": locale}

        def initWithVoice_(self, voice):
            self._voice = "com.apple.voice.compact.ru-RU.Milena"
            return self

        def setDelegate_(self, delegate):
            self._delegate = delegate

        def setVoice_(self, voice):
            self._voice = voice

        def voice(self):
            return self._voice

        def startSpeakingString_toURL_(self, text, path):
            def finish():
                soundfile.write(path, tone(VOICES[self._voice][2], 0.05 * len(text)), RATE, format="AIFF")
                self._delegate.speechSynthesizer_didFinishSpeaking_(self, True)

            loop.events.append(finish)

        rate = volume = setRate_ = setVolume_ = stopSpeaking = lambda *_: None

    return NSSpeechSynthesizer


def Synthesiser():
    loop = RunLoop()

    class Stopper(NSObject):
        addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, _: setattr(loop, "stopper", stopper))
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda _: None)

        def shouldRun(self):
            return not self.shouldStop

    def schedule(interval, target, *_):
        loop.events.append(lambda: target.onPumpFirst_(None))

    helper = SimpleNamespace(PyObjCAppHelperRunLoopStopper=Stopper, stopEventLoop=lambda: loop.stopper.stop())
    foundation = SimpleNamespace(
        NSURL=SimpleNamespace(fileURLWithPath_=str),
        NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
        NSDefaultRunLoopMode="default",
        NSObject=NSObject,
        NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
        NSTimer=SimpleNamespace(scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule),
    )
    sys.modules.update(
        {
            "objc": SimpleNamespace(python_method=lambda method: method, super=super),
            "AppKit": SimpleNamespace(NSSpeechSynthesizer=speech_synthesiser(loop)),
            "Foundation": foundation,
            "PyObjCTools": SimpleNamespace(AppHelper=helper),
            "PyObjCTools.AppHelper": helper,
        }
    )
    return system.Synthesiser("nsss")
