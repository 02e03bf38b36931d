// Makes this tablet its table's microphone and loudspeaker, and starts them again after a sleep.

import { Line } from "./tablet-line.js";

const CHECK_MS = 2000;
// The computer compares the tables' levels, so the tablet must not even them out.
const MICROPHONE = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };

const button = document.getElementById("start-sound");
const refusal = document.getElementById("no-microphone");
let context, ear, microphone, isStarting = false;

const hears = () => microphone?.mediaStream.getAudioTracks().some((track) => track.readyState === "live");

async function makeEar() {
  context ??= new AudioContext();
  await context.audioWorklet.addModule("/static/tablet-ear.js");
  const line = new Line(context);
  ear = new AudioWorkletNode(context, "ear");
  ear.port.onmessage = ({ data }) => line.hear(data);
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
    microphone?.disconnect();
    microphone = context.createMediaStreamSource(stream);
    microphone.connect(ear);
    context.resume();
    refusal.hidden = true;
  } catch (error) {
    // A page that failed to load its sound's script in a network hiccup tries again by itself.
    refusal.hidden = error.name === "AbortError";
  }
  isStarting = false;
}

setInterval(() => {
  if (!document.hidden && refusal.hidden) start();
  button.hidden = Boolean(hears()) && context.state === "running";
}, CHECK_MS);
button.addEventListener("click", start);
start();
