// Streamlit's client works through the whole page again whenever a few more messages arrive. So
// they wait here until their run has ended, and are drawn in one pass.
window.WebSocket = class extends WebSocket {
  static #RUN_ENDED = "74,0"; // the bytes of a status message that says "not running"
  static #LONGEST_WAIT_MS = 100; // a slow run shows what it has so far
  #held = [];
  #timer = null;

  constructor(...address) {
    super(...address);
    // These come before Streamlit's own listeners, which is why the script is part of the document.
    this.addEventListener("message", (event) => event.isTrusted && this.#hold(event));
    this.addEventListener("close", () => this.#release());
  }

  #hold(event) {
    event.stopImmediatePropagation();
    this.#held.push(event.data);
    this.#timer ??= setTimeout(() => this.#release(), WebSocket.#LONGEST_WAIT_MS);
    if (new Uint8Array(event.data).subarray(0, 3).join() === WebSocket.#RUN_ENDED) this.#release();
  }

  #release() {
    clearTimeout(this.#timer);
    this.#timer = null;
    for (const data of this.#held.splice(0)) this.dispatchEvent(new MessageEvent("message", { data }));
  }
};
