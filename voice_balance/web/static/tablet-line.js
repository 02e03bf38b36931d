// Sends what the tablet hears to the computer, and plays what comes back. See tablets/sound.py.

import { needsTap } from "./tablet-screen.js";

const LATE_SECONDS = 0.8;
const PATIENCE_MS = 2500;
const RETRY_MS = 300;
const CLOCK_READINGS = 60;
const LOST_SECONDS = 4;

const seconds = () => performance.now() / 1000;

/** The computer's clock, by the quickest of the recent exchanges. */
class Clock {
  readings = [];

  note(sent, theirs) {
    const now = seconds();
    this.readings = [...this.readings.slice(-CLOCK_READINGS), { trip: now - sent, ahead: theirs - (sent + now) / 2 }];
    // An answer was written between the asking and now. If the best reading denies that, a clock has slept.
    if (sent + this.ahead > theirs + 0.05 || now + this.ahead < theirs - 0.05) this.readings = this.readings.slice(-1);
  }

  get ahead() {
    return this.readings.reduce((best, one) => (one.trip < best.trip ? one : best), { trip: Infinity, ahead: 0 }).ahead;
  }
}

export class Line {
  constructor(context) {
    Object.assign(this, { context, clock: new Clock(), run: String(Math.random()) });
    Object.assign(this, { waiting: [], count: 0, playedUntil: 0, isBusy: false, answered: null });
  }

  /** `began` is by the sound's own clock. */
  hear({ began, samples }) {
    const at = seconds() - (this.context.currentTime - began);
    this.waiting = [...this.waiting.filter((block) => block.at > at - LATE_SECONDS), { at, first: this.count, samples }];
    this.count += samples.length;
    if (!this.isBusy) this.send();
  }

  /** Nothing is ever sent twice: what fails is lost, and the computer sees the gap in the numbers. */
  async send() {
    const blocks = this.waiting.splice(0);
    const { sampleRate: rate } = this.context;
    const [{ first, at }] = blocks;
    const label = new URLSearchParams({ run: this.run, first, at: at + this.clock.ahead, rate, may_sleep: needsTap() });
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
    const sent = seconds();
    this.isBusy = true;
    try {
      const response = await fetch(`/sound?${label}`, { method: "POST", body: joined(blocks), signal: giveUp.signal });
      if (!response.ok) throw new Error(response.statusText);
      this.clock.note(sent, Number(response.headers.get("X-Now")));
      this.answered = seconds();
      this.play(new Int16Array(await response.arrayBuffer()), Number(response.headers.get("X-Play-At")));
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } finally {
      clearTimeout(timer);
      this.isBusy = false;
    }
  }

  play(samples, at) {
    if (!samples.length) return;
    const { context } = this;
    const buffer = context.createBuffer(1, samples.length, context.sampleRate);
    buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
    const due = Math.max(context.currentTime + at - this.clock.ahead - seconds(), context.currentTime);
    // Pieces of one announcement follow each other exactly, or they would click.
    const start = due < this.playedUntil + 0.04 ? Math.max(this.playedUntil, context.currentTime) : due;
    const source = Object.assign(context.createBufferSource(), { buffer });
    source.connect(context.destination);
    source.start(start);
    this.playedUntil = start + buffer.duration;
  }

  /** A falling tone, once: the players can't see that nobody hears them. */
  warnIfLost() {
    const { context } = this;
    if (this.answered === null || seconds() < this.answered + LOST_SECONDS || context.state !== "running") return;
    const tone = context.createOscillator();
    const volume = context.createGain();
    volume.gain.value = 0.3;
    tone.frequency.setValueAtTime(660, context.currentTime).linearRampToValueAtTime(220, context.currentTime + 0.7);
    tone.connect(volume).connect(context.destination);
    tone.start();
    tone.stop(context.currentTime + 0.7);
    this.answered = null;
  }
}

function joined(blocks) {
  const size = blocks[0].samples.length;
  const samples = new Int16Array(size * blocks.length);
  blocks.forEach((block, index) => samples.set(block.samples, index * size));
  return samples;
}
