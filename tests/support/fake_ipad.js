// The wake lock and the microphone as Safari has them on an iPad. A test reads and changes `ipad`.

window.ipad = { locks: [], microphones: [], savesBattery: false, isInACall: false };

// A lock needs a tap, which the page keeps until it is left.
let wasTapped = false;
WakeLock.prototype.request = async () => {
  wasTapped ||= Boolean(window.event?.type === "click" && window.event.isTrusted);
  if (!wasTapped || ipad.savesBattery) throw new DOMException("Permission was denied", "NotAllowedError");
  ipad.locks.push({ released: false });
  return ipad.locks.at(-1);
};

// A call mutes the tracks for good. They stay "live", and give zeros.
navigator.mediaDevices.getUserMedia = async () => {
  if (ipad.isInACall) throw new DOMException("The microphone is in use", "NotReadableError");
  const context = new AudioContext();
  const [hum, output] = [context.createOscillator(), context.createMediaStreamDestination()];
  hum.connect(new GainNode(context, { gain: 0.01 })).connect(output);
  hum.start();
  ipad.microphones.push({ hum, track: output.stream.getAudioTracks()[0] });
  return output.stream;
};

ipad.takeCall = () => {
  ipad.isInACall = true;
  for (const { hum, track } of ipad.microphones) {
    hum.disconnect();
    Object.defineProperty(track, "muted", { value: true });
  }
};
