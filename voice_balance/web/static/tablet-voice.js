// Makes this tablet its table's microphone and loudspeaker, and starts them again after a sleep or a call.

import { Line } from "./tablet-line.js";

const CHECK_MS = 2000;
// The computer compares the tables' levels, so the tablet must not even them out.
const MICROPHONE = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };

const button = document.getElementById("start-sound");
const refusal = document.getElementById("no-microphone");
let context, line, ear, microphone, isStarting = false, isDenied = false;

const tracks = () => microphone?.mediaStream.getAudioTracks() ?? [];
// After a call, an alarm or Siri, Safari leaves the track "live", but muted.
const hears = () => tracks().some((track) => track.readyState === "live" && !track.muted);

async function makeEar() {
  context ??= new AudioContext();
  await context.audioWorklet.addModule("/static/tablet-ear.js");
  line = new Line(context);
  ear = new AudioWorkletNode(context, "ear");
  // A muted track gives zeros. Sent on, they would pass for a table that is being listened to.
  ear.port.onmessage = ({ data }) => hears() && line.hear(data);
  // It gives out silence, but some browsers run only what leads to the loudspeaker.
  ear.connect(context.destination);
}

async function start() {
  // Before any waiting, or the browser no longer counts it as the user's doing.
  context?.resume();
  if (isStarting || hears()) return;
  isStarting = true;
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE });
    if (!ear) await makeEar();
    for (const track of tracks()) track.stop();
    microphone?.disconnect();
    microphone = context.createMediaStreamSource(stream);
    microphone.connect(ear);
    context.resume();
    isDenied = false;
  } catch (error) {
    // Anything else may pass, such as a call that holds the microphone, or a hiccup of the network.
    isDenied = error.name === "NotAllowedError";
  }
  refusal.hidden = !isDenied;
  isStarting = false;
}

setInterval(() => {
  if (!document.hidden && !isDenied) start();
  line?.warnIfLost();
  button.hidden = hears() && context.state === "running";
}, CHECK_MS);
button.addEventListener("click", start);
start();
