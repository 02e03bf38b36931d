// Runs on the browser's sound thread, and hands the microphone's sound over in 16-bit blocks.

const BLOCK_SECONDS = 0.06;

registerProcessor("ear", class extends AudioWorkletProcessor {
  constructor() {
    super();
    this.block = new Int16Array(Math.round(sampleRate * BLOCK_SECONDS));
    this.filled = 0;
  }

  process([[channel = []]]) {
    channel.forEach((sample, index) => {
      if (!this.filled) this.began = currentTime + index / sampleRate;
      this.block[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled < this.block.length) return;
      this.port.postMessage({ began: this.began, samples: this.block.slice() });
      this.filled = 0;
    });
    return true;
  }
});
