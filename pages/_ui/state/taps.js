// What only the browser can tell: when and where a finger landed.
(() => {
  if (window.oddsmithTaps) return;
  window.oddsmithTaps = true;

  const DOUBLE_TAP_MS = 800;
  const DOUBLE_TAP_PIXELS = 24;
  const SETTLE_MS = 250;
  const LONGEST_HOLD_MS = 15000;
  const BUTTON = ":is(.stButton, .stFormSubmitButton, .stDownloadButton) button";
  const app = document.querySelector("[data-testid=stApp]");
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  // The second half of a double tap lands on whatever has been redrawn under the finger.
  let last = null;
  const isRepeat = (event, button) =>
    last &&
    event.timeStamp - last.time < DOUBLE_TAP_MS &&
    (button === last.button ||
      (event.detail > 0 && Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_TAP_PIXELS));

  // A download belongs to the run that drew it, so it waits for an edit or a reconnection to
  // be answered.
  let released = false;
  const holdDownload = (button) => {
    const owner = [...button.closest("[class*=st-key-]").classList].find((name) =>
      name.startsWith("st-key-"),
    );
    const start = performance.now();
    let busyAt = start;
    const timer = setInterval(() => {
      const now = performance.now();
      if (app.dataset.testScriptState !== "notRunning" || awaitingRun) busyAt = now;
      if (now - busyAt < SETTLE_MS && now - start < LONGEST_HOLD_MS) return;
      clearInterval(timer);
      released = true;
      document.querySelector(`.${owner} button`)?.click();
      released = false;
    }, 50);
  };
  let awaitingRun = false;
  new MutationObserver(() => {
    if (app.dataset.testConnectionState !== "CONNECTED") awaitingRun = true;
    else if (app.dataset.testScriptState === "running") awaitingRun = false;
  }).observe(app, { attributes: true });

  const onClick = (event) => {
    const button = event.target.closest(BUTTON);
    if (!button || released) return;
    if (isRepeat(event, button)) return swallow(event);
    last = { button, time: event.timeStamp, x: event.x, y: event.y };
    if (button.closest(".stDownloadButton")) {
      swallow(event);
      holdDownload(button);
    }
  };
  document.addEventListener("click", onClick, true);

  // Back reverses one whole action. Streamlit adds to the history at every change of the address,
  // even at each letter typed; here a change that no new gesture caused replaces the last.
  let gesture = false;
  for (const type of ["pointerdown", "click", "focusin", "keydown"]) {
    const isTyping = (event) => event.key?.length === 1 || event.key === "Backspace";
    document.addEventListener(type, (event) => (gesture ||= !isTyping(event)), true);
  }
  history.pushState = (state, title, address) => {
    const isNewPage = new URL(address, location).pathname !== location.pathname;
    History.prototype[gesture || isNewPage ? "pushState" : "replaceState"].call(
      history,
      state,
      title,
      address,
    );
    gesture = false;
  };
})();
